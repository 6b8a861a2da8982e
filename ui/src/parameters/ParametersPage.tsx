import { Anchor, Button, Group, Stack, Table, Text, Title } from "@mantine/core";
import { Braces, Lock, Pencil, Plus, Trash2 } from "lucide-react";
import type { ContextView, ContextViewParameterView, Edit } from "../api/types";
import { plural } from "../format";
import { perform } from "../state/commands";
import { openDialog } from "../state/dialog";
import { edit, useFlow } from "../state/flow";
import { go, usePlace } from "../state/location";
import { useCan } from "../state/session";
import { ElementLinks } from "../widgets/ElementLinks";
import { IconButton } from "../widgets/IconButton";
import { Notice } from "../widgets/Notice";
import { Page } from "../widgets/Page";
import { Prose } from "../widgets/Prose";
import { Row } from "../widgets/Row";
import { Tag } from "../widgets/Tag";
import { ContextDialog } from "./ContextDialog";
import { ParameterDialog } from "./ParameterDialog";

const apply = (change: Edit) => perform({ run: () => edit([change]) });

const openContext = (context?: ContextView) =>
  openDialog((close) => <ContextDialog context={context} onClose={close} />);

const ownParameters = (context: ContextView) => context.parameters.filter(({ typed }) => !typed);

function Value({ parameter }: { parameter: ContextViewParameterView }) {
  const { value, sensitive, stored, overridden, env, file } = parameter;
  return (
    <Group gap={6}>
      {sensitive && <Tag icon={Lock}>{stored ? "Stored" : "Sensitive"}</Tag>}
      {value && (
        <Text ff="monospace" size="xs" lineClamp={3} style={{ overflowWrap: "anywhere" }}>
          {value}
        </Text>
      )}
      {overridden && <Tag tone="warn">Set on the command line</Tag>}
      {env && <Tag>${env}</Tag>}
      {file && <Tag>{file}</Tag>}
    </Group>
  );
}

function Context({ context }: { context: ContextView }) {
  const canEdit = useCan("EDITOR");
  const { name, description, inherits, groups } = context;
  const open = (parameter?: ContextViewParameterView) =>
    openDialog((close) => <ParameterDialog context={context} parameter={parameter} onClose={close} />);
  return (
    <Stack gap="xs" flex={1} miw={0}>
      <Group gap={4}>
        <Title order={2} mr={6}>
          {name}
        </Title>
        {canEdit && (
          <>
            <IconButton label="Edit the context" icon={Pencil} size={26} onClick={() => openContext(context)} />
            <IconButton
              label="Delete the context"
              icon={Trash2}
              size={26}
              onClick={() => apply({ type: "removeContext", name })}
            />
            <Button ml="auto" leftSection={<Plus size={14} />} onClick={() => open()}>
              New parameter
            </Button>
          </>
        )}
      </Group>
      {description && <Text c="var(--ink-soft)">{description}</Text>}
      <Group gap={6}>
        {inherits.length > 0 && <Text c="dimmed">Inherits from {inherits.join(", ")}.</Text>}
        <Text c="dimmed">Groups:</Text>
        <ElementLinks ids={groups} none="none" />
      </Group>
      <Table highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="26%">Name</Table.Th>
            <Table.Th>Value</Table.Th>
            <Table.Th w="28%">Used by</Table.Th>
            <Table.Th w={40} />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {ownParameters(context).map((parameter) => (
            <Table.Tr key={parameter.name}>
              <Table.Td>
                <Anchor component="button" fw={550} ta="left" disabled={!canEdit} onClick={() => open(parameter)}>
                  {parameter.name}
                </Anchor>
                <Text size="xs" c="dimmed">
                  {parameter.description}
                </Text>
              </Table.Td>
              <Table.Td>
                <Value parameter={parameter} />
              </Table.Td>
              <Table.Td>
                <ElementLinks ids={parameter.users} />
              </Table.Td>
              <Table.Td>
                {canEdit && (
                  <IconButton
                    label={`Delete ${parameter.name}`}
                    icon={Trash2}
                    size={26}
                    onClick={() => apply({ type: "setContext", name, parameters: { [parameter.name]: null } })}
                  />
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Stack>
  );
}

export default function ParametersPage() {
  const { contexts, problems } = useFlow();
  const asked = usePlace().query.get("context");
  const shown = contexts.find(({ name }) => name === asked) ?? contexts[0];
  const adding = useCan("EDITOR") && (
    <Button variant={shown ? "default" : "filled"} leftSection={<Plus size={14} />} onClick={() => openContext()}>
      New context
    </Button>
  );
  return (
    <Page title="Parameters" actions={adding}>
      <Stack gap="sm">
        {problems.map(({ subject, message }) => (
          <Notice key={subject + message} tone="warn">
            {subject}: {message}
          </Notice>
        ))}
        {shown ? (
          <Group align="start" gap="xl" wrap="nowrap">
            <Stack component="nav" aria-label="Contexts" gap={2} w={220}>
              {contexts.map((context) => (
                <Row
                  key={context.name}
                  icon={Braces}
                  name={context.name}
                  detail={plural(ownParameters(context).length, "parameter")}
                  aria-current={context === shown}
                  onClick={() => go("parameters", { context: context.name })}
                />
              ))}
            </Stack>
            <Context context={shown} />
          </Group>
        ) : (
          <Text c="dimmed">
            <Prose>
              {"Parameters are values that properties share, and name as `#{name}`. Make a context to hold some."}
            </Prose>
          </Text>
        )}
      </Stack>
    </Page>
  );
}
