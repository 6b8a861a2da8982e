import { expect, test } from "vitest";
import { rank } from "./search";

const components = [
  ["PutFile", "Writes files"],
  ["ExecuteSQLRecord", "Runs a query"],
  ["ExecuteSQL", "Runs a query"],
  ["QueryRecord", "Runs SQL over records"],
];
const find = (query: string) => rank(components, query, (texts) => texts).map(([name]) => name);

test("the exact name comes first, then other names, then descriptions", () => {
  expect(find("executesql")).toEqual(["ExecuteSQL", "ExecuteSQLRecord"]);
  expect(find("query")).toEqual(["QueryRecord", "ExecuteSQLRecord", "ExecuteSQL"]);
});

test("every word must occur, in any order", () => {
  expect(find(" file  PUT ")).toEqual(["PutFile"]);
  expect(find("file query")).toEqual([]);
});
