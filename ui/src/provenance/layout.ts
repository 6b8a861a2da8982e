import { Graph, layout } from "@dagrejs/dagre";
import type { LineageGraph } from "../api/types";
import { around, type Point } from "../canvas/geometry";

export const EVENT_SIZE = { width: 248, height: 48 };

/** The corner of each event's card. Time runs downwards. */
export function placesOf({ events, links }: LineageGraph): Map<string, Point> {
  const graph = new Graph().setGraph({ ranksep: 48, nodesep: 20 });
  for (const { id } of events) graph.setNode(id, { ...EVENT_SIZE });
  // Dagre puts the last of a card's branches on the left.
  for (const { from, to } of links.toReversed()) graph.setEdge(from, to, {});
  layout(graph);
  return new Map(events.map(({ id }) => [id, around(graph.node(id), EVENT_SIZE)]));
}
