import type { ElementKind, ElementView, Point } from "../api/types";
import { childrenOf, type Flow } from "../state/model";
import type { Box, Size } from "./geometry";
import type { Link } from "./routing";

const PORT = { size: { width: 176, height: 32 }, inset: { x: 32, y: 8 } };
const GROUP = { size: { width: 288, height: 96 }, inset: { x: 48, y: 40 } };

/** A position is the corner of NiFi's larger box. Cards sit in its middle, so that what lined up there does here. */
const SHAPES: Partial<Record<ElementKind, { size: Size; inset: Point }>> = {
  PROCESSOR: { size: { width: 256, height: 80 }, inset: { x: 48, y: 24 } },
  GROUP,
  REMOTE_GROUP: GROUP,
  INPUT_PORT: PORT,
  OUTPUT_PORT: PORT,
  FUNNEL: { size: { width: 48, height: 48 }, inset: { x: 0, y: 0 } },
  LABEL: { size: { width: 224, height: 96 }, inset: { x: 0, y: 0 } },
};

const NO_SHAPE = { size: { width: 0, height: 0 }, inset: { x: 0, y: 0 } };

const SIDE_ROUTE = /fail|error|invalid|unmatched|retry|expired|not[ .]found|denied/i;

export function sizeOf({ kind, note }: Pick<ElementView, "kind" | "note">): Size {
  return note?.width && note.height ? { width: note.width, height: note.height } : (SHAPES[kind] ?? NO_SHAPE).size;
}

export function boxOf(card: ElementView): Box | undefined {
  const { inset } = SHAPES[card.kind] ?? NO_SHAPE;
  return card.position && { x: card.position.x + inset.x, y: card.position.y + inset.y, ...sizeOf(card) };
}

export function positionOf(kind: ElementKind, corner: Point): Point {
  const { inset } = SHAPES[kind] ?? NO_SHAPE;
  return { x: Math.round(corner.x - inset.x), y: Math.round(corner.y - inset.y) };
}

export const isCard = (element: ElementView) => element.kind in SHAPES;

export const canSend = ({ kind }: ElementView) => kind !== "LABEL" && kind !== "OUTPUT_PORT" && kind !== "REMOTE_GROUP";

export const canReceive = ({ kind }: ElementView) =>
  kind !== "LABEL" && kind !== "INPUT_PORT" && kind !== "REMOTE_GROUP";

/** A connection between two cards. An end at a port of an inner group is drawn to that group. */
export interface Wire extends Link {
  connection: ElementView;
  caption: string;
}

/** What one group shows. */
export interface Scene {
  group: ElementView;
  cards: ElementView[];
  wires: Wire[];
}

export const isBalanced = ({ options }: ElementView) =>
  (options["Load Balance Strategy"] ?? "DO_NOT_LOAD_BALANCE") !== "DO_NOT_LOAD_BALANCE";

function wireOf(flow: Flow, connection: ElementView): Wire[] {
  const { link, groupId } = connection;
  const [from, to] = [flow.elements.get(link?.from ?? ""), flow.elements.get(link?.to ?? "")];
  if (!link || !from?.groupId || !to?.groupId) return [];
  const [leavesGroup, entersGroup] = [from.groupId !== groupId, to.groupId !== groupId];
  const routes = leavesGroup ? [from.name] : link.routes;
  const hasChoice = entersGroup && childrenOf(flow, to.groupId, "INPUT_PORT").length > 1;
  const caption = connection.name || [routes.join(", "), hasChoice ? `→ ${to.name}` : ""].join(" ").trim();
  return [
    {
      id: connection.id,
      source: leavesGroup ? from.groupId : from.id,
      target: entersGroup ? to.groupId : to.id,
      side: routes.length > 0 && routes.every((route) => SIDE_ROUTE.test(route)),
      label: { width: Math.min(caption.length * 6, 160) + (isBalanced(connection) ? 40 : 24), height: 22 },
      connection,
      caption,
    },
  ];
}

export function sceneOf(flow: Flow, group: ElementView): Scene {
  const children = childrenOf(flow, group.id);
  return { group, cards: children.filter(isCard), wires: children.flatMap((child) => wireOf(flow, child)) };
}
