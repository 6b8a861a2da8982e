import type { ReactFlowInstance } from "@xyflow/react";
import type { Edit, ElementChanges, ElementKind, ElementView, FlowChange } from "../api/types";
import { edit } from "../state/flow";
import { select, useSelection } from "../state/selection";
import { around, type Box, bounds, centre, clearOf, type Point, snap } from "./geometry";
import { loadingLayout } from "./placement";
import { isCard, positionOf, type Scene, sizeOf } from "./scene";

/** A scene as it is on screen, with the edits that depend on where things are. */
export interface Stage extends Scene {
  boxes: ReadonlyMap<string, Box>;
  view: ReactFlowInstance;
}

export const VIEWPORT_ID = "viewport";

export const FIT = { padding: { top: "40px", right: "32px", bottom: "64px", left: "72px" }, maxZoom: 1 } as const;

/** The part of the canvas that can be seen. */
export function visibleArea({ view }: Pick<Stage, "view">): Box {
  const screen = document.getElementById(VIEWPORT_ID)?.getBoundingClientRect() ?? new DOMRect();
  const { x, y, zoom } = view.getViewport();
  return { x: -x / zoom, y: -y / zoom, width: screen.width / zoom, height: screen.height / zoom };
}

/** Edits that put cards at these places, and that save where the unplaced ones are shown. */
export function placing({ cards, boxes }: Stage, moved: ReadonlyMap<string, Box> = new Map()): Edit[] {
  return cards.flatMap(({ id, kind, position }): Edit[] => {
    const box = moved.get(id) ?? (position ? undefined : boxes.get(id));
    const size = box && kind === "LABEL" && { width: box.width, height: box.height };
    return box ? [{ type: "update", id, set: { position: positionOf(kind, box), ...size } }] : [];
  });
}

export const move = (stage: Stage, moved: ReadonlyMap<string, Box>, description = "Move") =>
  edit(placing(stage, moved), description);

/** The selected cards' boxes. */
export function selectedBoxes({ boxes }: Stage): (Box & { id: string })[] {
  return [...useSelection.getState().ids].flatMap((id) => {
    const box = boxes.get(id);
    return box ? [{ ...box, id }] : [];
  });
}

/** Below the selection, or else in the middle of the screen; and clear of other cards. */
function freePlace(stage: Stage, kind: ElementKind): Point {
  const size = sizeOf({ kind });
  const selected = selectedBoxes(stage);
  const middle = centre(selected.length > 0 ? bounds(selected) : visibleArea(stage));
  const taken = stage.cards.flatMap((card) => (card.kind !== "LABEL" && stage.boxes.get(card.id)) || []);
  return centre(clearOf(taken, around(middle, size)));
}

/** The corner of a new card that is centred on `at`. */
export const cornerFor = (stage: Stage, kind: ElementKind, at = freePlace(stage, kind)): Point =>
  around({ x: snap(at.x), y: snap(at.y) }, sizeOf({ kind }));

/** Adds a card, centred on `at`, and selects it. */
export async function add(stage: Stage, kind: ElementKind, set: ElementChanges, at?: Point) {
  const position = positionOf(kind, cornerFor(stage, kind, at));
  const addition: Edit = { type: "add", kind, ref: "new", groupId: stage.group.id, set: { ...set, position } };
  const change = await edit([...placing(stage), addition], `Add ${set.component ?? set.name ?? kind.toLowerCase()}`);
  selectAdded(stage, change);
  return change.elements.find(({ id }) => id === change.refs.new);
}

export function selectAdded({ group }: Stage, change: FlowChange) {
  const added = new Set(change.added);
  const cards = change.elements.filter((each) => added.has(each.id) && each.groupId === group.id && isCard(each));
  useSelection.setState({ ids: new Set(cards.map(({ id }) => id)), sought: cards[0]?.id, tab: undefined });
}

/** Lays out the given cards where they are. Labels stay. */
export async function tidy(stage: Stage, cards: ElementView[]) {
  const { arrange } = await loadingLayout;
  const steps = cards.filter(({ kind }) => kind !== "LABEL");
  const laidOut = arrange(new Map(steps.map((card) => [card.id, sizeOf(card)])), stage.wires);
  const before = bounds(steps.flatMap(({ id }) => stage.boxes.get(id) ?? []));
  const after = bounds([...laidOut.values()]);
  const shift = { x: snap(before.x - after.x), y: snap(before.y - after.y) };
  const moved = new Map([...laidOut].map(([id, box]) => [id, { ...box, x: box.x + shift.x, y: box.y + shift.y }]));
  await move(stage, moved, "Lay out");
  await stage.view.fitView(FIT);
}

/** Selects the nearest card in a direction, or any card if none is selected. */
export function selectTowards(stage: Stage, direction: Point) {
  const [from] = selectedBoxes(stage);
  const origin = centre(from ?? visibleArea(stage));
  const costs = [...stage.boxes].map(([id, box]) => {
    const [dx, dy] = [centre(box).x - origin.x, centre(box).y - origin.y];
    const [ahead, aside] = [dx * direction.x + dy * direction.y, Math.abs(dx * direction.y - dy * direction.x)];
    return { id, cost: from ? ahead + 2 * aside : Math.hypot(dx, dy), isAhead: !from || ahead > 0 };
  });
  const [nearest] = costs.filter(({ isAhead }) => isAhead).sort((a, b) => a.cost - b.cost);
  if (!nearest) return;
  select([nearest.id]);
  useSelection.setState({ sought: nearest.id });
}
