import { Button, Group, Text, Title } from "@mantine/core";
import { FileJson, Radio, ScrollText, Sparkles } from "lucide-react";
import { answer, api } from "../api/client";
import { type Command, isPermitted, perform } from "../state/commands";
import { changeFlow, useFlow } from "../state/flow";
import { Row } from "../widgets/Row";
import { Section } from "../widgets/Section";
import classes from "./canvas.module.css";

const EXAMPLES = [
  {
    name: "A first flow",
    detail: "Makes up orders and sorts them. Needs nothing else.",
    icon: Sparkles,
    load: () => import("../../../examples/first-flow/flow.yaml?raw"),
  },
  {
    name: "Charges",
    detail: "Kafka to Kafka with database lookups, exactly once.",
    icon: Radio,
    load: () => import("../../../examples/charges/flow.yaml?raw"),
  },
  {
    name: "CSV to JSON",
    detail: "Converts the files in a folder, and sets bad ones aside.",
    icon: FileJson,
    load: () => import("../../../examples/csv-to-json/flow.yaml?raw"),
  },
  {
    name: "Log errors",
    detail: "Splits logs, keeps the errors, and merges them.",
    icon: ScrollText,
    load: () => import("../../../examples/log-errors/flow.yaml?raw"),
  },
];

async function startFrom({ load }: (typeof EXAMPLES)[number]) {
  const text = (await load()).default;
  await changeFlow(async (revision) => {
    const { change } = await answer(api.PUT("/api/flow", { body: { text, revision, start: false } }));
    if (!change) throw new Error("The server did not take the example.");
    return change;
  });
}

export function EmptyState({ add, importFlow, onFilled }: { add: Command; importFlow: Command; onFilled: () => void }) {
  const flow = useFlow();
  const isFlowEmpty = flow.elements.size === 1 && flow.contexts.length === 0;
  const canEdit = isPermitted(add);
  return (
    <div className={classes.empty}>
      <Title order={1}>{isFlowEmpty ? "Build a flow" : "This group is empty"}</Title>
      <Text c="var(--ink-soft)">
        {canEdit ? "Add a processor, or drop a flow from NiFi anywhere on the canvas." : "An editor can add processors here."}
      </Text>
      {canEdit && (
        <Group gap="xs" mt={6}>
          <Button leftSection={<add.icon size={14} />} onClick={() => perform(add)}>
            Add a processor
          </Button>
          <Button variant="default" leftSection={<importFlow.icon size={14} />} onClick={() => perform(importFlow)}>
            Import a file
          </Button>
        </Group>
      )}
      {canEdit && isFlowEmpty && (
        <Section title="Or start from an example">
          <div>
            {EXAMPLES.map((example) => (
              <Row
                key={example.name}
                icon={example.icon}
                name={example.name}
                detail={example.detail}
                onClick={() => perform({ run: () => startFrom(example).then(onFilled) })}
              />
            ))}
          </div>
        </Section>
      )}
    </div>
  );
}
