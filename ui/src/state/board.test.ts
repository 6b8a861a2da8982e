import { expect, test } from "vitest";
import type { BulletinView, Statistics, StepStatistics } from "../api/types";
import { Board } from "./board";

const step = (rate: number) => ({ inRate: 0, outRate: rate }) as StepStatistics;

const event = (parts: Partial<Statistics>): Statistics => ({
  time: "2030-01-01T00:00:00Z",
  revision: 1,
  complete: false,
  steps: {},
  queues: {},
  counters: {},
  bulletins: [],
  ...parts,
});

test("a partial event reaches only the listeners of what changed, and a complete one replaces everything", () => {
  const board = new Board();
  board.merge(event({ complete: true, steps: { a: step(1), b: step(1) }, counters: { sent: 1 } }));
  const heard: string[] = [];
  for (const id of ["a", "b"]) board.subscribe(id, () => heard.push(id));

  board.merge(event({ steps: { a: step(2) }, counters: { received: 2 } }));
  expect(heard).toEqual(["a"]);
  expect(board.counters).toEqual({ sent: 1, received: 2 });

  board.merge(event({ complete: true, steps: { a: step(3) } }));
  expect(heard).toEqual(["a", "a", "b"]);
  expect([...board.steps.keys()]).toEqual(["a"]);
});

test("as time passes, charts move on and bulletins expire", () => {
  const board = new Board();
  const bulletin = { componentId: "a", time: "2030-01-01T00:00:00Z" } as BulletinView;
  board.merge(event({ steps: { a: step(7), idle: step(0) }, bulletins: [bulletin] }));

  board.advance(Date.parse("2030-01-01T00:04:00Z"));
  expect(board.bulletinsOf("a")).toEqual([bulletin]);
  board.advance(Date.parse("2030-01-01T00:06:00Z"));
  expect(board.bulletinsOf("a")).toEqual([]);
  expect([board.historyOf("a"), board.historyOf("idle")]).toEqual([[0, 7, 7], []]);
});
