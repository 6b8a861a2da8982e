import { expect, test } from "vitest";
import { brief, bytes, duration } from "./format";

test("figures are short enough for a card", () => {
  expect([0, 0.004, 0.25, 7.26, 999, 12_345, 999_999].map(brief)).toEqual([
    "0",
    "0",
    "0.25",
    "7.3",
    "999",
    "12.3K",
    "1M",
  ]);
  expect([0, 1023, 1536, 200 * 2 ** 30].map(bytes)).toEqual(["0 B", "1023 B", "1.5 KB", "200 GB"]);
  expect([0, 59_000, 80_000, 2 * 86_400_000 - 1].map(duration)).toEqual(["0 ms", "59 s", "1 min", "2 d"]);
});
