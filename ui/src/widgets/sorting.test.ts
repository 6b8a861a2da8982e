import { expect, test } from "vitest";
import { sorted } from "./sorting";

test("numbers in names count as numbers", () => {
  expect(sorted(["part 10", "Part 9", "all"], (name) => name)).toEqual(["all", "Part 9", "part 10"]);
});

test("equal items keep their order when descending", () => {
  expect(sorted(["a", "b", "long", "c"], (name) => name.length, true)).toEqual(["long", "a", "b", "c"]);
});
