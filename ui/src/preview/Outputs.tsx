import { Anchor, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import type { FlowFileView, PreviewResult } from "../api/types";
import { Attributes } from "../content/Attributes";
import { ContentViewer } from "../content/ContentViewer";
import { attributeChanges, isChanged } from "../content/changes";
import { exact, plural } from "../format";
import { useFlow } from "../state/flow";
import { Notice } from "../widgets/Notice";
import classes from "./preview.module.css";

interface Entry {
  key: string;
  label: string;
  problem?: string;
  file?: FlowFileView;
}

/** The attributes that differ from those of `origin`, the others on request, and the content. */
export function FlowFilePane({ file, origin = file }: { file: FlowFileView; origin?: FlowFileView }) {
  const [showsAll, setShowsAll] = useState(false);
  const all = attributeChanges(origin.attributes, file.attributes);
  const changed = all.filter(isChanged);
  return (
    <>
      <div className={classes.attributes}>
        <Attributes attributes={showsAll ? all : changed} />
        <Anchor
          component="button"
          type="button"
          size="xs"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll
            ? "Fewer"
            : plural(all.length - changed.length, changed.length > 0 ? "more attribute" : "attribute")}
        </Anchor>
      </div>
      <ContentViewer path={file.content} />
    </>
  );
}

/** What each step that the sample reached has sent, one FlowFile at a time. */
export function Outputs({ result: { sample, steps } }: { result: PreviewResult }) {
  const { elements } = useFlow();
  const [chosen, setChosen] = useState<string>();
  const groups = steps.map(({ stepId, path, outputs, counts, problem }) => ({
    name: elements.get(stepId)?.name ?? path,
    stepId,
    problem,
    sent: Object.entries(outputs).flatMap(([route, files]) =>
      files.map((file, index) => ({
        key: JSON.stringify([stepId, route, index]),
        label: counts[route] === 1 ? route : `${route}, ${index + 1} of ${exact(counts[route] ?? files.length)}`,
        file,
      })),
    ),
  }));
  const entries = groups.flatMap(({ stepId, name, problem, sent }): Entry | Entry[] =>
    sent.length > 0
      ? sent.map((each) => ({ ...each, label: `${name} → ${each.label}`, problem }))
      : { key: stepId, label: `${name}: ${problem ? "stops here" : "sends nothing"}`, problem, file: undefined },
  );
  const shown = entries.find(({ key }) => key === chosen) ?? entries[0];
  if (!shown) return null;
  const { file, problem } = shown;
  const origin = sample.length === 1 ? sample[0] : sample.find(({ uuid }) => uuid === file?.uuid);
  return (
    <>
      <header>
        <h3>Sent</h3>
        <NativeSelect
          aria-label="Output"
          flex={1}
          miw={0}
          data={entries.map(({ key, label }) => ({ value: key, label }))}
          value={shown.key}
          onChange={({ target }) => setChosen(target.value)}
        />
        {entries.length > 1 && (
          <Text size="xs" c="dimmed">
            {entries.indexOf(shown) + 1} of {entries.length}
          </Text>
        )}
      </header>
      {problem && <Notice tone="warn">{problem}</Notice>}
      {file && <FlowFilePane file={file} origin={origin} />}
    </>
  );
}
