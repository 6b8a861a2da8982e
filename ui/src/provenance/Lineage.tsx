import { UnstyledButton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import {
  Background,
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { useMemo } from "react";
import { answer, api } from "../api/client";
import type { LineageGraph, LineageGraphLineageOmission, ProvenanceEvent } from "../api/types";
import canvas from "../canvas/canvas.module.css";
import { GRID } from "../canvas/geometry";
import { exact, timeOfDay, words } from "../format";
import { useFlow } from "../state/flow";
import { IconButton } from "../widgets/IconButton";
import { Loaded } from "../widgets/Loaded";
import { Tag } from "../widgets/Tag";
import { actorOf, changesOf, EVENT_KINDS, toneOf } from "./events";
import { EVENT_SIZE, placesOf } from "./layout";
import classes from "./provenance.module.css";
import { show } from "./search";

const REFRESH_MILLIS = 2000;
const WATCHED_FOR = 30;
/** A graph with more events opens on its own event's neighbours, since all of it would be too small to read. */
const FITS = 14;

type EventNode = Node<{ event: ProvenanceEvent; omitted?: LineageGraphLineageOmission; isChosen: boolean }, "event">;

function EventCard({ data: { event, omitted, isChosen } }: NodeProps<EventNode>) {
  const flow = useFlow();
  const { icon: Icon } = EVENT_KINDS[event.kind];
  return (
    <>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <UnstyledButton
        className={classes.card}
        data-tone={toneOf(event)}
        aria-current={isChosen || undefined}
        title={changesOf(event)}
        onClick={() => show({ event: event.id })}
      >
        <Icon size={14} />
        <span>
          <b>{actorOf(flow, event)}</b>
          <small>{[words(event.kind), event.detail].filter(Boolean).join(" · ")}</small>
        </span>
        <time>{timeOfDay(event.time)}</time>
      </UnstyledButton>
      {omitted && (
        <span className={classes.omitted}>
          <Tag
            tone="accent"
            title={`Not shown: ${exact(omitted.parents)} parents, ${exact(omitted.children)} children and ${exact(omitted.events)} events. A search finds them.`}
          >
            {exact(omitted.parents + omitted.children + omitted.events)} more
          </Tag>
        </span>
      )}
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </>
  );
}

const NODE_TYPES = { event: EventCard };

function Graph({ graph, eventId, chosen }: { graph: LineageGraph; eventId: string; chosen?: string }) {
  const view = useReactFlow();
  const places = useMemo(() => placesOf(graph), [graph]);
  const edges = useMemo(
    () =>
      graph.links.map(({ from, to }): Edge => ({ id: `${from} ${to}`, source: from, target: to, type: "smoothstep" })),
    [graph],
  );
  const nodes = useMemo(() => {
    const omissions = new Map(graph.omitted.map((omitted) => [omitted.eventId, omitted]));
    return graph.events.map(
      (event): EventNode => ({
        id: event.id,
        type: "event",
        position: places.get(event.id) ?? { x: 0, y: 0 },
        ...EVENT_SIZE,
        data: { event, omitted: omissions.get(event.id), isChosen: event.id === chosen },
      }),
    );
  }, [graph, places, chosen]);
  const focus = nodes.length > FITS ? [{ id: eventId }] : undefined;
  return (
    <>
      <ReactFlow
        key={nodes.length}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={{ nodes: focus, maxZoom: focus ? 0.85 : 1 }}
        minZoom={0.05}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        zoomOnDoubleClick={false}
        onFocus={({ target }) => {
          const id = target.matches(":focus-visible") && target.closest("[data-id]")?.getAttribute("data-id");
          if (id) view.fitView({ nodes: [{ id }], maxZoom: Math.max(view.getZoom(), 0.85) });
        }}
        proOptions={{ hideAttribution: true }}
      >
        <Background gap={3 * GRID} size={1.2} />
      </ReactFlow>
      <div className={canvas.zoom} role="toolbar" aria-label="View">
        <IconButton label="Zoom out" icon={ZoomOut} tip="top" onClick={() => view.zoomOut()} />
        <IconButton label="Zoom in" icon={ZoomIn} tip="top" onClick={() => view.zoomIn()} />
        <IconButton label="Fit to the screen" icon={Maximize} tip="top" onClick={() => view.fitView({ maxZoom: 1 })} />
      </div>
    </>
  );
}

/** Where an event's FlowFile came from and what became of it. It is watched for a minute, as after a replay. */
export function Lineage({ eventId, chosen }: { eventId: string; chosen?: string }) {
  const query = useQuery({
    queryKey: ["provenance", "lineage", eventId],
    queryFn: ({ signal }) =>
      answer(api.GET("/api/provenance/events/{id}/lineage", { params: { path: { id: eventId } }, signal })),
    refetchInterval: ({ state }) => !state.error && state.dataUpdateCount < WATCHED_FOR && REFRESH_MILLIS,
    gcTime: 0,
  });
  return (
    <section className={`${canvas.viewport} ${classes.lineage}`} aria-label="Lineage">
      <ReactFlowProvider>
        <Loaded query={query}>{(graph) => <Graph graph={graph} eventId={eventId} chosen={chosen} />}</Loaded>
      </ReactFlowProvider>
    </section>
  );
}
