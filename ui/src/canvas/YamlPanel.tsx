import { Group, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { CodeEditor } from "../editor/CodeEditor";
import { globalCommands } from "../shell/globalCommands";
import { useFlow } from "../state/flow";
import { CommandButton } from "../widgets/CommandButton";
import { Notice } from "../widgets/Notice";
import classes from "./canvas.module.css";

/** The flow's file, as it is after each edit. */
export function YamlPanel() {
  const flow = useFlow();
  const { revision, file } = flow;
  const { data, error } = useQuery({
    queryKey: ["yaml", revision],
    queryFn: () => answer(api.GET("/api/flow/text")),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <aside className={classes.yaml} aria-label="YAML">
      <Group gap={4} wrap="nowrap">
        <Text size="xs" c="dimmed" truncate="start" flex={1} ta="left" title={file}>
          <bdi>{file}</bdi>
        </Text>
        <CommandButton command={globalCommands(flow).reload} />
      </Group>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div>
        <CodeEditor label="The flow as YAML" value={data?.text ?? ""} syntax={{ language: "yaml" }} tall />
      </div>
    </aside>
  );
}
