import { Group, Progress, Stack, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Crown, Trash2 } from "lucide-react";
import { answer, api } from "../api/client";
import type { ClusterViewNodeView as NodeView } from "../api/types";
import { brief, bytes, exact, plural, words } from "../format";
import { perform } from "../state/commands";
import { useCan } from "../state/session";
import { IconButton } from "../widgets/IconButton";
import { Notice } from "../widgets/Notice";
import { Page } from "../widgets/Page";
import { Tag, type Tone } from "../widgets/Tag";
import { clusterQuery } from "./query";

const REFRESH_MILLIS = 2000;

const tones: Record<NodeView["state"], Tone> = { UP: "good", SILENT: "warn", DOWN: "bad" };

export default function ClusterPage() {
  const { data, error } = useQuery({ ...clusterQuery, refetchInterval: REFRESH_MILLIS });
  const nodes = data?.nodes ?? [];
  const up = nodes.filter(({ state }) => state === "UP").length;
  const summary = data?.name && <Text c="dimmed">{`${data.name}: ${up} of ${plural(nodes.length, "node")} up`}</Text>;
  const problem = error?.message ?? data?.problem;
  return (
    <Page title="Cluster" actions={summary}>
      <Stack>
        {problem && <Notice tone="bad">{problem}</Notice>}
        {data && !data.name && (
          <Text c="dimmed">
            This server runs on its own. Start it with --cluster and the brokers of a Kafka to share its flow with other
            nodes.
          </Text>
        )}
        {nodes
          .filter(({ state }) => state === "DOWN")
          .map(({ id, name }) => (
            <Notice key={id} tone="warn">
              {name} is down. The others have taken over its share. What rested in its own queues waits for it to start
              again, and is in no figure meanwhile.
            </Notice>
          ))}
        {nodes.length > 0 && <NodeTable nodes={nodes} />}
      </Stack>
    </Page>
  );
}

function NodeTable({ nodes }: { nodes: NodeView[] }) {
  const totalRate = nodes.reduce((sum, { share }) => sum + (share?.rate ?? 0), 0);
  return (
    <Table highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Node</Table.Th>
          <Table.Th>State</Table.Th>
          <Table.Th w="22%">Share of the work</Table.Th>
          <Table.Th ta="right">FlowFiles/s</Table.Th>
          <Table.Th ta="right">Since its start</Table.Th>
          <Table.Th ta="right">Cores busy</Table.Th>
          <Table.Th ta="right">In its own queues</Table.Th>
          <Table.Th ta="right">Revision</Table.Th>
          <Table.Th w={40} />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {nodes.map((node) => (
          <NodeRow key={node.id} node={node} totalRate={totalRate} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function NodeRow({ node, totalRate }: { node: NodeView; totalRate: number }) {
  const canEdit = useCan("EDITOR");
  const { share } = node;
  const percent = share && totalRate > 0 ? Math.round((100 * share.rate) / totalRate) : 0;
  const forget = () => answer(api.DELETE("/api/cluster/nodes/{id}", { params: { path: { id: node.id } } }));
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap={6}>
          <Text fw={550}>{node.name}</Text>
          {node.primary && (
            <Tag tone="accent" icon={Crown}>
              Primary
            </Tag>
          )}
          {node.self && <Tag>This node</Tag>}
        </Group>
        <Text size="xs" c="dimmed">
          {node.url}
        </Text>
      </Table.Td>
      <Table.Td>
        <Tag tone={tones[node.state]}>{node.state === "SILENT" ? "No answer" : words(node.state)}</Tag>
      </Table.Td>
      <Table.Td>
        {share && (
          <Group gap={8} wrap="nowrap">
            <Progress flex={1} value={percent} aria-label={`Share of ${node.name}`} />
            <Text w={40} ta="right">
              {percent}%
            </Text>
          </Group>
        )}
      </Table.Td>
      <Table.Td ta="right">{share && brief(share.rate)}</Table.Td>
      <Table.Td ta="right">{share && exact(share.taken)}</Table.Td>
      <Table.Td ta="right">{share && brief(share.load)}</Table.Td>
      <Table.Td ta="right">{share && `${exact(share.queued)} (${bytes(share.queuedBytes)})`}</Table.Td>
      <Table.Td ta="right">{share?.revision}</Table.Td>
      <Table.Td>
        {canEdit && node.state === "DOWN" && (
          <IconButton label={`Forget ${node.name}`} icon={Trash2} size={26} onClick={() => perform({ run: forget })} />
        )}
      </Table.Td>
    </Table.Tr>
  );
}
