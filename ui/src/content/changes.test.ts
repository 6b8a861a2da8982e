import { expect, test } from "vitest";
import { attributeChanges, changedLines, isChanged } from "./changes";

const numbers = (count: number, prefix = "") => Array.from({ length: count }, (_, n) => prefix + n).join("\n");

test("a changed line comes with its neighbours, and the rest is a gap", () => {
  const lines = changedLines(numbers(10), numbers(10).replace("9", "-9"));
  expect(lines?.map(({ change, text }) => `${change} ${text}`)).toEqual([
    "gap ",
    ...["same 5", "same 6", "same 7", "same 8"],
    ...["removed 9", "added -9"],
  ]);
});

test("texts with little in common are not compared", () => {
  expect(changedLines(numbers(1100, "a"), numbers(1100, "b"))).toBeUndefined();
});

test("attributes are set, changed and removed, whatever their names", () => {
  const changes = attributeChanges(
    { a: "1", b: "2", c: "", uuid: "x" },
    { a: "1", b: "3", constructor: "", uuid: "y" },
  );
  expect(changes.filter(isChanged)).toEqual([
    { name: "b", before: "2", after: "3" },
    { name: "c", before: "" },
    { name: "constructor", after: "" },
  ]);
});
