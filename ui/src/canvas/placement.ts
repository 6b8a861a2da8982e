import { use, useMemo } from "react";
import type { ElementView } from "../api/types";
import { type Box, bounds, centre, snap } from "./geometry";
import { boxOf, type Scene, sizeOf } from "./scene";

const GAP = 72;

let layout: typeof import("./layout") | undefined;

/** The layout library loads beside the flow, and only a group with unplaced cards waits for it. */
export const loadingLayout = import("./layout").then((module) => {
  layout = module;
  return module;
});

/**
 * Where the cards that have no position are shown. They stay there while the flow is edited, and the places are saved
 * only once something is moved or added: merely looking at a flow must not change its file.
 */
const provisional = new Map<string, Box>();

function knownBoxes(cards: ElementView[]) {
  const boxes = new Map<string, Box>();
  for (const card of cards) {
    const box = boxOf(card) ?? provisional.get(card.id);
    if (box) boxes.set(card.id, box);
  }
  return boxes;
}

/** Lays out a group that has no positions as a whole. Otherwise it puts new input ports above what is there, and anything else below it. */
function placeNew({ cards, wires }: Scene, { arrange }: typeof import("./layout")) {
  if (cards.every((card) => !card.position)) for (const { id } of cards) provisional.delete(id);
  const known = knownBoxes(cards);
  const taken = known.size > 0 ? bounds([...known.values()]) : undefined;
  for (const isAbove of [true, false]) {
    const fresh = cards.filter((card) => !known.has(card.id) && isAbove === (!!taken && card.kind === "INPUT_PORT"));
    if (fresh.length === 0) continue;
    const boxes = arrange(new Map(fresh.map((card) => [card.id, sizeOf(card)])), wires);
    const all = bounds([...boxes.values()]);
    const top = taken && (isAbove ? taken.y - GAP - all.height : taken.y + taken.height + GAP);
    const shift = { x: snap(centre(taken ?? all).x - centre(all).x), y: snap((top ?? all.y) - all.y) };
    for (const [id, box] of boxes) provisional.set(id, { ...box, x: box.x + shift.x, y: box.y + shift.y });
  }
}

/** The box of each card. */
export function usePlacement(scene: Scene): ReadonlyMap<string, Box> {
  if (scene.cards.some((card) => !card.position && !provisional.has(card.id)))
    placeNew(scene, layout ?? use(loadingLayout));
  return useMemo(() => knownBoxes(scene.cards), [scene]);
}
