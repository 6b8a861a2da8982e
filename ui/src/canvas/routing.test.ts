import { expect, test } from "vitest";
import { type Box, overlap, span } from "./geometry";
import { arrange } from "./layout";
import { type Line, type Link, route } from "./routing";

const SIZE = { width: 256, height: 80 };

const card = (x: number, y: number): Box => ({ x, y, ...SIZE });

const link = (source: string, target: string, side = false, id = source + target): Link => ({
  id,
  source,
  target,
  side,
  label: { width: 64, height: 22 },
});

const crosses = ({ points }: Line, box: Box) =>
  points.some((point, i) => overlap(span(points[i - 1] ?? point, point), box));

function expectTidy(cards: Map<string, Box>, links: Link[]) {
  const lines = [...route(cards, links).values()];
  expect(lines).toHaveLength(links.length);
  for (const line of lines) {
    expect([...cards.values()].filter((box) => crosses(line, box) || overlap(line.label, box))).toEqual([]);
    expect(lines.filter((other) => other !== line && overlap(other.label, line.label))).toEqual([]);
  }
}

test("a card straight below is reached by a straight line", () => {
  const cards = new Map(Object.entries({ a: card(0, 0), b: card(0, 200) }));
  expect(route(cards, [link("a", "b")]).get("ab")?.points).toEqual([
    { x: 128, y: 80 },
    { x: 128, y: 200 },
  ]);
});

test("shortcuts, back edges, loops and twins go around the cards and keep their labels apart", () => {
  const cards = new Map(Object.entries({ a: card(0, 0), b: card(0, 160), c: card(0, 320) }));
  expectTidy(cards, [link("a", "b"), link("b", "c"), link("a", "c"), link("c", "a")]);
  expectTidy(cards, [link("a", "b"), link("a", "b", true, "twin"), link("c", "c", true)]);
});

test("a laid-out flow keeps its main line straight, its branches in order and its failures to the right", () => {
  const steps = ["read", "sort", "left", "right", "write"];
  const links = [
    link("read", "sort"),
    link("sort", "left"),
    link("sort", "right"),
    link("left", "write"),
    link("right", "write"),
  ];
  links.push(...steps.map((step) => link(step, "reject", true)));
  const cards = arrange(new Map([...steps, "reject"].map((id) => [id, SIZE])), links);
  const x = (id: string) => cards.get(id)?.x ?? Number.NaN;

  expect([x("sort"), x("write")]).toEqual([x("read"), x("read")]);
  expect(["reject", "right", "left"].sort((a, b) => x(a) - x(b))).toEqual(["left", "right", "reject"]);
  expectTidy(cards, links);
});

test("a chain of 2,000 steps is laid out", () => {
  const ids = Array.from({ length: 2000 }, (_, i) => String(i));
  const links = ids.slice(1).map((id, i) => link(String(i), id));
  const cards = arrange(new Map(ids.map((id) => [id, SIZE])), links);
  expect(new Set([...cards.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(ids.length);
});
