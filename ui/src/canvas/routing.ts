import { around, type Box, bounds, centre, grow, overlap, type Point, type Size, span } from "./geometry";

/** A connection that needs a line. */
export interface Link {
  id: string;
  source: string;
  target: string;
  /** Carries failures, and so gives way to the others. */
  side: boolean;
  label: Size;
}

/** A line of right angles from one card to another, and where its label goes. */
export interface Line {
  points: Point[];
  label: Box;
}

interface Drawn {
  link: Link;
  points: Point[];
  extent: Box;
  label?: Box;
}

/** How far a line runs straight out of a card. */
const STUB = 24;
const NEIGHBOURHOOD = 360;
/** What a line would rather make a detour of this many pixels than do. */
const COST = { corner: 40, sideways: 240, upwards: 120, sharing: 60, ambiguous: 700, overCard: 3000 };
const DOWN = { x: 0, y: 1 };
const DIRECTIONS = [DOWN, { x: 1, y: 0 }, { x: -1, y: 0 }, { x: 0, y: -1 }];

/**
 * Draws each link the cheapest way around the cards and the lines before it. Lines may merge only where they share
 * their source or their target, so that it stays clear which leads where.
 *
 * @param settled lines to keep as they are
 */
export function route(cards: Map<string, Box>, links: Link[], settled = new Map<string, Line>()): Map<string, Line> {
  const allCards = [...cards.values()];
  const drawn: Drawn[] = [];
  const near = (area: Box) => ({
    cards: allCards.filter((card) => overlap(card, area)),
    drawn: drawn.filter((other) => overlap(other.extent, area)),
  });
  const rank = (link: Link) => (settled.has(link.id) ? 0 : link.source === link.target ? 3 : link.side ? 2 : 1);
  for (const link of links.toSorted((a, b) => rank(a) - rank(b))) {
    const [from, to] = [cards.get(link.source), cards.get(link.target)];
    if (!from || !to) continue;
    const kept = settled.get(link.id);
    const points = kept?.points ?? draw(link, from, to, near(grow(bounds([from, to]), NEIGHBOURHOOD)));
    drawn.push({ link, points, label: kept?.label, extent: bounds(points.map((point) => around(point, link.label))) });
  }
  // Labels come last, so that they can keep off the stretches that lines share.
  return new Map(
    drawn.map((line) => {
      line.label ??= placeLabel(line, near(line.extent));
      return [line.link.id, { points: line.points, label: line.label }];
    }),
  );
}

interface Surroundings {
  cards: Box[];
  drawn: Drawn[];
}

function draw(link: Link, from: Box, to: Box, surroundings: Surroundings): Point[] {
  const penalty = (points: Point[]) =>
    segments(points).reduce((sum, segment) => sum + obstruction(segment, link, surroundings), 0);

  let best = { points: plumbLine(from, to), cost: Number.POSITIVE_INFINITY };
  if (best.points.length > 0 && penalty(best.points) === 0) return best.points;
  const ways = from === to ? loops(from, link.label) : candidates(from, to, surroundings.cards, link);
  for (const way of ways.sort((a, b) => a.cost - b.cost)) {
    if (way.cost >= best.cost) break;
    const cost = way.cost + penalty(way.points);
    if (cost < best.cost) best = { points: way.points, cost };
  }
  return best.points;
}

/** The straight way down, if the cards are nearly one above the other. */
function plumbLine(from: Box, to: Box): Point[] {
  const x = centre(to).x;
  const bottom = from.y + from.height;
  const isBelow = to.y > bottom && Math.abs(centre(from).x - x) < Math.min(from.width / 2, STUB);
  return isBelow
    ? [
        { x, y: bottom },
        { x, y: to.y },
      ]
    : [];
}

function port(card: Box, direction: Point, out = 0): Point {
  const { x, y } = centre(card);
  return { x: x + direction.x * (card.width / 2 + out), y: y + direction.y * (card.height / 2 + out) };
}

function candidates(from: Box, to: Box, cards: Box[], link: Link) {
  const between = bounds([from, to]);
  const clear = grow(bounds(cards.filter((card) => overlap(card, between))), 2 * STUB);
  // Where there is room, the main line leaves at the bottom and arrives at the top.
  const sideEntry = !link.side && to.y >= from.y + from.height + 2 * STUB ? COST.sideways : 0;
  const sideExit = link.side ? -COST.corner : sideEntry;
  return DIRECTIONS.flatMap((exit) =>
    DIRECTIONS.flatMap((entry) => {
      const a = port(from, exit, STUB);
      const b = port(to, entry, STUB);
      // Of equally short ways the first wins, so lines to one card gather just before it.
      const columns = [b.x, a.x, clear.x + clear.width, clear.x];
      const rows = [a.y, b.y, clear.y + clear.height, clear.y];
      const manner =
        (exit.x ? sideExit : 0) + (entry.x ? sideEntry : 0) + (exit.y < 0 || entry.y > 0 ? COST.upwards : 0);
      return [
        ...columns.map((x) => [a, { x, y: a.y }, { x, y: b.y }, b]),
        ...rows.map((y) => [a, { x: a.x, y }, { x: b.x, y }, b]),
      ].map((middle) => {
        const points = corners([port(from, exit), ...middle, port(to, entry)]);
        return { points, cost: manner + length(points) + points.length * COST.corner };
      });
    }),
  );
}

function loops(card: Box, label: Size) {
  return [-1, 1].map((x, cost) => {
    const edge = port(card, { x, y: 0 });
    const far = edge.x + x * (label.width / 2 + STUB);
    const [top, bottom] = [edge.y - STUB, edge.y + STUB];
    const points = [
      { x: edge.x, y: bottom },
      { x: far, y: bottom },
      { x: far, y: top },
      { x: edge.x, y: top },
    ];
    return { points, cost };
  });
}

type Segment = [Point, Point];

const segments = (points: Point[]) => points.slice(1).map((point, i): Segment => [points[i] ?? point, point]);

const distance = (a: Point, b: Point) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

const length = (points: Point[]) => segments(points).reduce((sum, [a, b]) => sum + distance(a, b), 0);

/** Leaves out the points at which the line does not turn. */
function corners(points: Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    const inLine = (axis: "x" | "y") => before?.[axis] === point[axis] && last?.[axis] === point[axis];
    if (inLine("x") || inLine("y")) kept.pop();
    if (!last || distance(last, point) > 0 || kept.at(-1) !== last) kept.push(point);
  }
  return kept;
}

function obstruction([a, b]: Segment, link: Link, { cards, drawn }: Surroundings): number {
  const box = span(a, b);
  let cost = cards.filter((card) => overlap(card, box)).length * COST.overCard;
  const near = grow(box, 6);
  for (const other of drawn) {
    if (!overlap(other.extent, near)) continue;
    const mayMerge = (other.link.source === link.source) !== (other.link.target === link.target);
    for (const [c, d] of segments(other.points)) {
      if ((a.x === b.x) !== (c.x === d.x) || !overlap(near, span(c, d))) continue;
      if (!mayMerge) cost += COST.ambiguous;
      else if (other.link.side !== link.side) cost += COST.sharing;
    }
  }
  return cost;
}

/** The first place on the line where the label covers nothing: by the source for a side line, else by the target. */
function placeLabel({ points, link }: Drawn, { cards, drawn }: Surroundings): Box {
  const parts = link.side ? segments(points) : segments(points).reverse();
  const places = parts.flatMap(([a, b]) => {
    const room = distance(a, b);
    const needed = (a.x === b.x ? link.label.height : link.label.width) + 12;
    const shares = link.side && room > 2 * needed ? [(needed / 2 + 8) / room, 0.5] : [0.5, 0.25, 0.75];
    return shares.map((share) => {
      const box = around({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }, link.label);
      const crosses = (other: Drawn) => segments(other.points).some(([c, d]) => overlap(span(c, d), box));
      const covers = (other: Drawn) => (other.label && overlap(other.label, box) ? 6 : Number(crosses(other)));
      const clutter = drawn.reduce((sum, other) => sum + (other.link === link ? 0 : covers(other)), 0);
      return { box, cost: clutter + (room < needed ? 2 : 0) + (cards.some((card) => overlap(card, box)) ? 8 : 0) };
    });
  });
  const fallback = { box: around(points[0] ?? DOWN, link.label), cost: Number.POSITIVE_INFINITY };
  return places.reduce((best, place) => (place.cost < best.cost ? place : best), fallback).box;
}

/** The SVG path through the points, with rounded corners. */
export function pathThrough(points: Point[]): string {
  const towards = (from: Point, to: Point, by: number) =>
    `${from.x + Math.sign(to.x - from.x) * by} ${from.y + Math.sign(to.y - from.y) * by}`;
  return points
    .map((point, i) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
      const radius = Math.min(10, distance(before, point) / 2, distance(point, after) / 2);
      return `L${towards(point, before, radius)}Q${point.x} ${point.y} ${towards(point, after, radius)}`;
    })
    .join("");
}
