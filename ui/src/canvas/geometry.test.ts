import { expect, test } from "vitest";
import { align, clearOf, distribute, overlap } from "./geometry";

const box = (x: number, y: number, width = 96) => ({ x, y, width, height: 48 });

test("aligning lines up the centres of boxes of different sizes", () => {
  expect(align([box(0, 0, 96), box(128, 100, 32)], "x")).toEqual([box(32, 0, 96), box(64, 100, 32)]);
});

test("distributing evens the gaps and keeps the outer boxes", () => {
  expect(distribute([box(0, 400), box(0, 0), box(0, 60)], "y").map(({ y }) => y)).toEqual([0, 200, 400]);
});

test("a new box moves past all that are in its way", () => {
  const others = [box(0, 0), box(10, 110), box(0, 220)];
  const placed = clearOf(others, box(0, 0));
  expect(others.filter((other) => overlap(other, placed))).toEqual([]);
});
