import { Anchor, Button, Group, Table, Text } from "@mantine/core";
import { Ban, Plus, Power, Trash2 } from "lucide-react";
import { ProblemMarks } from "../canvas/Marks";
import { perform } from "../state/commands";
import { edit, setEnabled, useFlow } from "../state/flow";
import { placeOf, usersOf } from "../state/model";
import { useCan } from "../state/session";
import { ElementLinks } from "../widgets/ElementLinks";
import { IconButton } from "../widgets/IconButton";
import { typeOf } from "../widgets/icons";
import { Page } from "../widgets/Page";
import { Tag } from "../widgets/Tag";
import { chooseNewService, editService } from "./ServiceDialog";

export default function ServicesPage() {
  const flow = useFlow();
  const canEdit = useCan("EDITOR");
  const canOperate = useCan("OPERATOR");
  const services = [...flow.elements.values()].filter(({ kind }) => kind === "SERVICE");
  const adding = canEdit && (
    <Button leftSection={<Plus size={14} />} onClick={() => chooseNewService(flow.rootId)}>
      New service
    </Button>
  );
  return (
    <Page title="Services" actions={adding}>
      {services.length === 0 ? (
        <Text c="dimmed">
          Services are what processors share: connections, record readers and writers, lookups. Make one here, or from
          the property that needs it.
        </Text>
      ) : (
        <Table highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Name</Table.Th>
              <Table.Th>Type</Table.Th>
              <Table.Th>Group</Table.Th>
              <Table.Th>Used by</Table.Th>
              <Table.Th w={80} />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {services.map((service) => (
              <Table.Tr key={service.id}>
                <Table.Td>
                  <Group gap={6}>
                    <Anchor component="button" fw={550} ta="left" onClick={() => editService(service)}>
                      {service.name}
                    </Anchor>
                    {!service.enabled && <Tag>Disabled</Tag>}
                    <ProblemMarks element={service} />
                  </Group>
                </Table.Td>
                <Table.Td>{typeOf(service)}</Table.Td>
                <Table.Td>{placeOf(flow, service)}</Table.Td>
                <Table.Td>
                  <ElementLinks ids={usersOf(flow, service).map(({ id }) => id)} />
                </Table.Td>
                <Table.Td ta="right">
                  {canOperate && (
                    <IconButton
                      label={`${service.enabled ? "Disable" : "Enable"} ${service.name}`}
                      icon={service.enabled ? Ban : Power}
                      size={26}
                      onClick={() => perform({ run: () => setEnabled([service.id], !service.enabled) })}
                    />
                  )}
                  {canEdit && (
                    <IconButton
                      label={`Delete ${service.name}`}
                      icon={Trash2}
                      size={26}
                      onClick={() => perform({ run: () => edit([{ type: "remove", ids: [service.id] }]) })}
                    />
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Page>
  );
}
