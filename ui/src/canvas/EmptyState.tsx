import { Box, Button, Group, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import { answer, api } from "../api/client";
import type { ExampleView } from "../api/types";
import { type Command, isPermitted, perform } from "../state/commands";
import { changeFlow, useFlow } from "../state/flow";
import { Row } from "../widgets/Row";
import { Section } from "../widgets/Section";
import classes from "./canvas.module.css";

async function startFrom({ name, text }: ExampleView) {
  await changeFlow(async (revision) => {
    const { change } = await answer(api.PUT("/api/flow/text", { body: { name, text, revision } }));
    if (!change) throw new Error("The server did not take the example.");
    return change;
  });
}

function Examples({ onFilled }: { onFilled: () => void }) {
  const { data } = useQuery({ queryKey: ["examples"], queryFn: () => answer(api.GET("/api/examples")) });
  return (
    <Section title="Or start from an example">
      <Box mx={-8} mih={200}>
        {data?.examples.map((example) => (
          <Row
            key={example.id}
            icon={Workflow}
            name={example.name}
            detail={example.description}
            title={example.description}
            onClick={() => perform({ run: () => startFrom(example).then(onFilled) })}
          />
        ))}
      </Box>
    </Section>
  );
}

export function EmptyState({ add, importFlow, onFilled }: { add: Command; importFlow: Command; onFilled: () => void }) {
  const flow = useFlow();
  const isFlowEmpty = flow.elements.size === 1 && flow.contexts.length === 0;
  const canEdit = isPermitted(add);
  return (
    <div className={classes.empty}>
      <Title order={1}>{isFlowEmpty ? "Build a flow" : "This group is empty"}</Title>
      <Text c="var(--ink-soft)">
        {canEdit
          ? "Add a processor, or drop a flow from NiFi anywhere on the canvas."
          : "An editor can add processors here."}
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
      {canEdit && isFlowEmpty && <Examples onFilled={onFilled} />}
    </div>
  );
}
