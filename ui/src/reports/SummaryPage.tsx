import { SegmentedControl, Stack } from "@mantine/core";
import { ListTree } from "lucide-react";
import { useState } from "react";
import { NodeChoice } from "../cluster/NodeChoice";
import { brief, bytes, duration } from "../format";
import { Queue } from "../queues/Queue";
import { rank } from "../search";
import { openDialog } from "../state/dialog";
import { useFlow, useFlowState } from "../state/flow";
import { useBoard } from "../state/live";
import { go, usePlace } from "../state/location";
import { isStep, placeOf, titleOf } from "../state/model";
import { reveal } from "../state/selection";
import { useCan } from "../state/session";
import { RUN_STATES, runStateOf } from "../state/status";
import { DataTable, figure, text } from "../widgets/DataTable";
import { Dialog } from "../widgets/Dialog";
import { Filter } from "../widgets/Filter";
import { typeOf } from "../widgets/icons";
import { Nothing } from "../widgets/Loaded";
import { Page } from "../widgets/Page";
import { Tag } from "../widgets/Tag";

const BY_NAME = { by: "Name", descending: false };

function Steps({ filter }: { filter: string }) {
  const { flow, running } = useFlowState();
  const board = useBoard();
  const steps = [...flow.elements.values()].filter(isStep).map((step) => {
    const now = board.steps.get(step.id);
    const state = RUN_STATES[runStateOf(step, running.has(step.id), now)];
    return { id: step.id, name: titleOf(flow, step), type: typeOf(step), group: placeOf(flow, step), state, now };
  });
  const rows = rank(steps, filter, ({ name, type, group, state }) => [name, type, group, state.label]);
  if (rows.length === 0) return <Nothing icon={ListTree} title="No steps" />;
  return (
    <DataTable<(typeof rows)[number]>
      label="Steps"
      rows={rows}
      keyOf={({ id }) => id}
      order={BY_NAME}
      onChoose={({ id }) => reveal(id, "Status")}
      columns={[
        text("Name", ({ name }) => name),
        text("Type", ({ type }) => type),
        text("Group", ({ group }) => group),
        {
          title: "State",
          width: 90,
          sortBy: ({ state }) => state.label,
          cell: ({ state, now }) => (
            <Tag tone={state.tone} title={now?.trouble}>
              {state.label}
            </Tag>
          ),
        },
        figure("In", 104, ({ now }) => now?.in ?? 0),
        figure("Out", 104, ({ now }) => now?.out ?? 0),
        figure("Failed", 84, ({ now }) => now?.failed ?? 0),
        figure("Per second", 100, ({ now }) => Math.max(now?.inRate ?? 0, now?.outRate ?? 0), brief),
        figure("Bytes out", 92, ({ now }) => now?.bytesOut ?? 0, bytes),
        figure("Lag", 70, ({ now }) => now?.lag ?? 0, brief),
        figure("Busy", 84, ({ now }) => now?.busyMillis ?? 0, duration),
      ]}
    />
  );
}

const showOrphan = (id: string) =>
  openDialog((close) => (
    <Dialog onClose={close} title={id} size={560}>
      <Stack gap="sm">
        <Queue id={id} />
      </Stack>
    </Dialog>
  ));

function Queues({ filter }: { filter: string }) {
  const flow = useFlow();
  const canList = useCan("OPERATOR");
  const queues = [...useBoard().queues].map(([id, now]) => {
    const connection = flow.elements.get(id);
    return {
      ...now,
      id,
      name: connection ? titleOf(flow, connection) : id,
      group: connection ? placeOf(flow, connection) : "",
    };
  });
  const rows = rank(queues, filter, ({ name, group }) => [name, group]);
  if (rows.length === 0) return <Nothing icon={ListTree} title="No queues" />;
  return (
    <DataTable<(typeof rows)[number]>
      label="Queues"
      rows={rows}
      keyOf={({ id }) => id}
      order={{ by: "Queued", descending: true }}
      onChoose={({ id, orphan }) => (orphan ? canList && showOrphan(id) : reveal(id, canList ? "Queue" : "Status"))}
      columns={[
        text("Name", ({ name }) => name),
        text("Group", ({ group }) => group, "14%"),
        text("Held up by", ({ orphan, obstacle }) => (orphan ? "Its connection is gone" : (obstacle ?? ""))),
        figure("Queued", 90, ({ count }) => count),
        figure("Size", 84, (queue) => queue.bytes, bytes),
        figure(
          "Full",
          70,
          ({ fill }) => fill,
          (fill) => `${Math.round(fill * 100)}%`,
        ),
        figure("Passed", 104, ({ passed }) => passed),
        figure("Per second", 108, ({ rate }) => rate, brief),
      ]}
    />
  );
}

export default function SummaryPage() {
  const [filter, setFilter] = useState("");
  const shown = usePlace().query.get("of") === "queues" ? "queues" : "steps";
  const choices = [
    { value: "steps", label: "Steps" },
    { value: "queues", label: "Queues" },
  ];
  const actions = (
    <>
      <SegmentedControl aria-label="Summary of" data={choices} value={shown} onChange={(of) => go("summary", { of })} />
      <Filter value={filter} onChange={setFilter} />
    </>
  );
  return (
    <Page title="Summary" scope={<NodeChoice />} actions={actions} flush>
      {shown === "queues" ? <Queues filter={filter} /> : <Steps filter={filter} />}
    </Page>
  );
}
