import { Graph, layout } from "@dagrejs/dagre";
import { around, type Box, bounds, centre, clearOf, type Size, snap } from "./geometry";
import type { Link } from "./routing";

const ROW_GAP = 72;
const COLUMN_GAP = 48;
const MARGIN_GAP = 128;
/** Dagre slows down on larger graphs, and on long chains runs out of stack. */
const BLOCK = 300;

/** Lays cards out from top to bottom. A very large group becomes several blocks, side by side. */
export function arrange(cards: Map<string, Size>, links: Link[]): Map<string, Box> {
  const all = [...cards];
  const placed = new Map<string, Box>();
  for (let first = 0, left = 0; first < all.length; first += BLOCK) {
    const block = arrangeBlock(new Map(all.slice(first, first + BLOCK)), links);
    const extent = bounds([...block.values()]);
    for (const [id, box] of block) placed.set(id, { ...box, x: box.x - extent.x + left });
    left += extent.width + MARGIN_GAP;
  }
  return placed;
}

/** Cards that only collect failures go in a column to the right. */
function arrangeBlock(cards: Map<string, Size>, allLinks: Link[]): Map<string, Box> {
  const links = allLinks.filter(
    (link) => link.source !== link.target && cards.has(link.source) && cards.has(link.target),
  );
  const onMainLine = new Set(links.flatMap((link) => (link.side ? [link.source] : [link.source, link.target])));
  const collectors = new Set(links.map((link) => link.target).filter((id) => !onMainLine.has(id)));

  const graph = new Graph().setGraph({ ranksep: ROW_GAP, nodesep: COLUMN_GAP });
  for (const [id, { width, height }] of cards) if (!collectors.has(id)) graph.setNode(id, { width, height });
  // A side line would push the main line aside, so it counts only where nothing else leads to its target.
  const fed = new Set(links.filter((link) => !link.side).map((link) => link.target));
  const ranking = links.filter((link) => !collectors.has(link.target) && !(link.side && fed.has(link.target)));
  // Dagre puts the last of a card's branches on the left.
  for (const link of ranking.reverse()) graph.setEdge(link.source, link.target, {});
  layout(graph);

  const placed = new Map<string, Box>();
  for (const id of graph.nodes()) {
    const node = graph.node(id);
    placed.set(id, around({ x: snap(node.x), y: snap(node.y) }, node));
  }
  const main = bounds([...placed.values()]);
  for (const [id, size] of cards) {
    if (!collectors.has(id)) continue;
    const rows = links
      .flatMap((link) => (link.target === id && placed.get(link.source)) || [])
      .map((source) => centre(source).y)
      .sort((a, b) => a - b);
    const at = { x: main.x + main.width + MARGIN_GAP + size.width / 2, y: rows[(rows.length - 1) >> 1] ?? 0 };
    placed.set(id, clearOf([...placed.values()], around(at, size)));
  }
  return placed;
}
