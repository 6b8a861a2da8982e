import { Group, Loader, SegmentedControl, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FlaskConical, PencilLine, RefreshCw, X } from "lucide-react";
import type { ReactNode } from "react";
import { answer, api } from "../api/client";
import type { ElementView, FlowFileView } from "../api/types";
import { CodeEditor } from "../editor/CodeEditor";
import { useDraft } from "../state/drafts";
import { useFlow } from "../state/flow";
import { IconButton } from "../widgets/IconButton";
import { Loaded, Nothing } from "../widgets/Loaded";
import { Tag } from "../widgets/Tag";
import { FlowFilePane, Outputs } from "./Outputs";
import classes from "./preview.module.css";
import { type Sample, setSample, showPreview, type Typed, usePreview } from "./state";
import { attributeLines, given } from "./typed";

const DELAY_MILLIS = 400;
const LATEST: Sample = { source: {} };

/** A real FlowFile is a good start for a typed one, if its excerpt is all of it. */
function startFrom(file: FlowFileView | undefined): Typed {
  const isWhole = new Blob([file?.excerpt ?? ""]).size === file?.size;
  return { content: (isWhole && file.excerpt) || "", attributes: attributeLines(file?.attributes ?? {}) };
}

function usePreviewOf(stepId: string, sample: Sample) {
  const { revision } = useFlow();
  const [properties] = useDebouncedValue(useDraft(stepId)?.properties, DELAY_MILLIS);
  const [typed] = useDebouncedValue(sample.typed, DELAY_MILLIS);
  const from = sample.isTyped && sample.typed ? { given: [given(typed ?? sample.typed)] } : sample.source;
  const query = useQuery({
    queryKey: ["preview", revision, stepId, properties, from],
    queryFn: ({ signal }) => answer(api.POST("/api/previews", { body: { stepId, properties, ...from }, signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  function takeLatest() {
    if (Object.keys(from).length === 0) query.refetch();
    else setSample(stepId, { source: {}, isTyped: false });
  }

  return { query, takeLatest, isOfDraft: properties !== undefined };
}

function Frame({ title, extras, children }: { title: string; extras?: ReactNode; children: ReactNode }) {
  return (
    <section className={classes.dock} aria-label="Preview">
      <header>
        <FlaskConical size={15} />
        <Text fw={600} truncate>
          {title}
        </Text>
        <Group gap={8} flex={1} wrap="nowrap">
          {extras}
        </Group>
        <IconButton label="Close the preview" keys="E" icon={X} size={26} onClick={() => showPreview(false)} />
      </header>
      {children}
    </section>
  );
}

function TypedSample({ typed, onChange }: { typed: Typed; onChange: (typed: Typed) => void }) {
  const syntax = { language: "lines" } as const;
  return (
    <>
      <div className={classes.typedAttributes}>
        <CodeEditor
          label="Sample attributes"
          placeholder="Attributes, a name=value on each line"
          syntax={syntax}
          value={typed.attributes}
          onChange={(attributes) => onChange({ ...typed, attributes })}
          tall
        />
      </div>
      <div className={classes.typedContent}>
        <CodeEditor
          label="Sample content"
          placeholder="Content"
          syntax={syntax}
          value={typed.content}
          onChange={(content) => onChange({ ...typed, content })}
          tall
        />
      </div>
    </>
  );
}

function StepPreview({ step }: { step: ElementView }) {
  const sample = usePreview(({ samples }) => samples.get(step.id)) ?? LATEST;
  const { query, takeLatest, isOfDraft } = usePreviewOf(step.id, sample);
  const { source, typed, isTyped } = sample;
  const files = query.data?.sample ?? [];
  const origin = source.eventId ? "From the event" : source.queueId ? "From the queue" : "Latest";
  const extras = (
    <>
      {isOfDraft && (
        <Tag tone="accent" icon={PencilLine}>
          With your changes
        </Tag>
      )}
      {query.isFetching && <Loader size={12} color="gray" aria-label="Running" />}
    </>
  );
  return (
    <Frame title={`Preview of ${step.name}`} extras={extras}>
      <div className={classes.halves}>
        <section aria-label="Given">
          <header>
            <h3>Given</h3>
            <SegmentedControl
              aria-label="Sample"
              data={[origin, "Typed"]}
              value={isTyped ? "Typed" : origin}
              onChange={(chosen) =>
                setSample(
                  step.id,
                  chosen === "Typed" ? { isTyped: true, typed: typed ?? startFrom(files[0]) } : { isTyped: false },
                )
              }
            />
            {!isTyped && <IconButton label="Take the latest" icon={RefreshCw} size={26} onClick={takeLatest} />}
            {!isTyped && files.length > 1 && (
              <Text size="xs" c="dimmed">
                first of {files.length}
              </Text>
            )}
          </header>
          {isTyped && typed ? (
            <TypedSample typed={typed} onChange={(changed) => setSample(step.id, { typed: changed })} />
          ) : (
            files[0] && <FlowFilePane file={files[0]} />
          )}
        </section>
        <section aria-label="Sent">
          <Loaded query={query}>{(result) => <Outputs result={result} />}</Loaded>
        </section>
      </div>
    </Frame>
  );
}

/** What the selected step would make of a sample, with the changes that are being typed in the side panel. */
export default function PreviewDock({ selected }: { selected: ElementView[] }) {
  const [only] = selected.length === 1 ? selected : [];
  if (only?.kind === "PROCESSOR") return <StepPreview key={only.id} step={only} />;
  return (
    <Frame title="Preview">
      <Nothing icon={FlaskConical} title="Select a processor">
        You then see what it makes of a sample, as you change its properties. Nothing is sent or stored.
      </Nothing>
    </Frame>
  );
}
