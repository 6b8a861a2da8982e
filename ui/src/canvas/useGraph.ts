import { Position } from "@xyflow/react";
import { useMemo, useRef } from "react";
import { useFlow } from "../state/flow";
import { titleOf } from "../state/model";
import { typeOf } from "../widgets/icons";
import type { CardNode } from "./Cards";
import type { Box } from "./geometry";
import { type Line, route } from "./routing";
import type { Stage } from "./stage";
import type { WireEdge } from "./Wires";

/** Told beforehand, React Flow need not draw a card to learn where its handle is. */
const handlesOf = ({ width, height }: Box): CardNode["handles"] => [
  { type: "source", position: Position.Bottom, x: width / 2, y: height },
];

/** Makes an object for each key, or takes the last one if its inputs are the same: React Flow redraws only new objects. */
function useStable<T>() {
  const made = useRef(new Map<string, { inputs: unknown[]; value: T }>());
  return (key: string, inputs: unknown[], make: () => T): T => {
    const last = made.current.get(key);
    if (last?.inputs.every((input, i) => input === inputs[i])) return last.value;
    const value = make();
    made.current.set(key, { inputs, value });
    return value;
  };
}

/** The lines of all wires. While cards are dragged, only theirs are drawn anew. */
function useLines({ cards, wires, boxes }: Stage, dragged: ReadonlyMap<string, Box>) {
  const obstacles = useMemo(
    () =>
      cards.flatMap(({ id, kind }): [string, Box][] => {
        const box = boxes.get(id);
        return box && kind !== "LABEL" ? [[id, box]] : [];
      }),
    [cards, boxes],
  );
  const atRest = useMemo(() => route(new Map(obstacles), wires), [obstacles, wires]);
  return useMemo(() => {
    if (dragged.size === 0) return atRest;
    const settled = new Map<string, Line>(atRest);
    for (const wire of wires) if (dragged.has(wire.source) || dragged.has(wire.target)) settled.delete(wire.id);
    return route(new Map(obstacles.map(([id, box]) => [id, dragged.get(id) ?? box])), wires, settled);
  }, [atRest, dragged, obstacles, wires]);
}

/** The stage as React Flow's nodes and edges. */
export function useGraph(stage: Stage, dragged: ReadonlyMap<string, Box>, selection: ReadonlySet<string>) {
  const flow = useFlow();
  const lines = useLines(stage, dragged);
  const stableNode = useStable<CardNode>();
  const stableEdge = useStable<WireEdge>();

  const nodes = stage.cards.flatMap((element) => {
    const { id } = element;
    const box = dragged.get(id) ?? stage.boxes.get(id);
    if (!box) return [];
    const { x, y, width, height } = box;
    const selected = selection.has(id);
    return stableNode(id, [element, x, y, width, height, selected], () => ({
      id,
      type: "card",
      data: { element, box },
      position: { x, y },
      width,
      height,
      measured: { width, height },
      handles: handlesOf(box),
      selected,
      zIndex: element.kind === "LABEL" ? -1 : 1,
      ariaLabel: `${titleOf(flow, element)}, ${typeOf(element)}`,
    }));
  });

  const edges = stage.wires.flatMap((wire) => {
    const { id, source, target, connection, caption } = wire;
    const line = lines.get(id);
    if (!line) return [];
    const selected = selection.has(id);
    return stableEdge(id, [connection, source, target, caption, JSON.stringify(line), selected], () => ({
      id,
      type: "wire",
      data: { wire, line },
      source,
      target,
      selected,
      ariaLabel: `${titleOf(flow, connection)}, connection`,
    }));
  });

  return { nodes, edges };
}
