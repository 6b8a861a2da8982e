import { Anchor, Button, Group, SegmentedControl, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FlaskConical, GitFork, RotateCcw, Search, X } from "lucide-react";
import { useState } from "react";
import { answer, api, queries } from "../api/client";
import type { EventDetail, EventDetailEventContent } from "../api/types";
import { Attributes } from "../content/Attributes";
import { ContentChanges } from "../content/ContentChanges";
import { ContentViewer } from "../content/ContentViewer";
import { moment } from "../format";
import { previewWith } from "../preview/state";
import { useFlow } from "../state/flow";
import { reveal } from "../state/selection";
import { confirm } from "../widgets/confirm";
import { IconButton } from "../widgets/IconButton";
import { Loaded } from "../widgets/Loaded";
import { Notice } from "../widgets/Notice";
import { notify } from "../widgets/notify";
import { Section } from "../widgets/Section";
import { actorOf, EVENT_KINDS } from "./events";
import { KindTag } from "./KindTag";
import classes from "./provenance.module.css";
import { search, show } from "./search";

function askToReplay({ event: { id }, replayInto }: EventDetail) {
  async function replay() {
    await api.POST("/api/provenance/events/{id}/replay", { params: { path: { id } } });
    notify("Replayed. The lineage shows what becomes of it.");
    queries.invalidateQueries({ queryKey: ["provenance", "lineage"] });
    show({ lineage: id });
  }
  confirm({
    title: "Replay",
    action: "Replay",
    text: `A copy of the FlowFile goes into ${replayInto.join(" and ")}, and through the flow as it is now. Steps that send or store data will do so again.`,
    run: replay,
  });
}

function Side({ content }: { content?: EventDetailEventContent }) {
  return content?.content ? <ContentViewer path={content.content} /> : <Notice>{content?.notKept}</Notice>;
}

function Content({ detail: { event, contentBefore, contentAfter } }: { detail: EventDetail }) {
  const [chosen, setChosen] = useState<string>();
  const [before, after] = [contentBefore?.content, contentAfter?.content];
  const isChanged = event.contentChanged && contentBefore && contentAfter;
  const sides = isChanged ? [...(before && after ? ["Changes"] : []), "Before", "After"] : [];
  const side = sides.find((each) => each === chosen) ?? sides[0];
  const choice = side ? (
    <SegmentedControl aria-label="Side" data={sides} value={side} onChange={setChosen} />
  ) : (
    <Text size="xs" c="dimmed">
      {contentBefore && "Not changed"}
    </Text>
  );
  if (!contentBefore && !contentAfter) return null;
  return (
    <Section title="Content" action={choice}>
      <div className={classes.content}>
        {side === "Changes" && before && after ? (
          <ContentChanges before={before} after={after} />
        ) : (
          <Side content={side === "Before" ? contentBefore : (contentAfter ?? contentBefore)} />
        )}
      </div>
    </Section>
  );
}

function Detail({ detail, showsLineage }: { detail: EventDetail; showsLineage: boolean }) {
  const flow = useFlow();
  const { event, attributes, incomplete, contentBefore, replayRefusal } = detail;
  const step = flow.elements.get(event.componentId);
  const findAlike = (attribute: string, value: string) => (
    <IconButton
      label={`Find events with this ${attribute}`}
      icon={Search}
      size={20}
      tip="left"
      onClick={() => search(attribute === "uuid" ? { flowFile: value } : { attribute, value })}
    />
  );
  return (
    <>
      <div>
        <Group gap={8} wrap="nowrap" pr={28}>
          <KindTag event={event} />
          <Anchor
            component="button"
            fz={15}
            fw={600}
            truncate
            title={event.path}
            c={step ? undefined : "dimmed"}
            disabled={!step}
            onClick={() => reveal(event.componentId)}
          >
            {actorOf(flow, event)}
          </Anchor>
        </Group>
        <Text size="xs" c="var(--ink-soft)" mt={4} style={{ overflowWrap: "anywhere" }}>
          {moment(event.time)}
          {event.detail && ` · ${EVENT_KINDS[event.kind].detail}: ${event.detail}`}
        </Text>
      </div>
      {event.rollback && <Notice tone="bad">The run was rolled back: {event.rollback}</Notice>}
      {event.flowFile && (
        <Group gap={6}>
          <Button
            variant="default"
            leftSection={<GitFork size={14} />}
            disabled={showsLineage}
            onClick={() => show({ lineage: event.id })}
          >
            Lineage
          </Button>
          {step?.kind === "PROCESSOR" && contentBefore?.content && (
            <Button
              variant="default"
              leftSection={<FlaskConical size={14} />}
              onClick={() => previewWith(step.id, { eventId: event.id })}
            >
              Preview with this
            </Button>
          )}
          <Button
            variant="default"
            leftSection={<RotateCcw size={14} />}
            disabled={!!replayRefusal}
            onClick={() => askToReplay(detail)}
          >
            Replay
          </Button>
        </Group>
      )}
      {event.flowFile && replayRefusal && <Notice>{replayRefusal}</Notice>}
      {attributes.length > 0 && (
        <Section title="Attributes">
          {incomplete && <Notice tone="warn">Some may be missing: its first events are no longer kept.</Notice>}
          <Attributes attributes={attributes} action={findAlike} />
        </Section>
      )}
      <Content detail={detail} />
    </>
  );
}

/** One event: what its step changed, and what can be done about it. */
export function EventPanel({ eventId, showsLineage }: { eventId: string; showsLineage: boolean }) {
  const { revision } = useFlow();
  const query = useQuery({
    queryKey: ["provenance", "event", eventId, revision],
    queryFn: ({ signal }) =>
      answer(api.GET("/api/provenance/events/{id}", { params: { path: { id: eventId } }, signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <aside className={classes.event} aria-label="Event">
      <span className={classes.close}>
        <IconButton label="Close the event" icon={X} size={26} onClick={() => show({ event: undefined })} />
      </span>
      <Loaded query={query}>{(detail) => <Detail detail={detail} showsLineage={showsLineage} />}</Loaded>
    </aside>
  );
}
