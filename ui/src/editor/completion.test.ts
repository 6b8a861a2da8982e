import { expect, test } from "vitest";
import { optionsAfter } from "./completion";
import type { Syntax } from "./syntax";

const catalog = {
  expressionFunctions: [{ name: "toUpper", signature: "toUpper()", help: "" }],
  recordPathFunctions: [{ name: "concat", signature: "concat(values...)", help: "" }],
};
const syntax: Syntax = { language: "text", parameters: ["db url"], attributes: ["kafka.topic"], catalog };
const labels = (text: string, changes?: Partial<Syntax>) =>
  optionsAfter(text, { ...syntax, ...changes }).map(({ label }) => label);

test("parameters follow their opening, quoted if need be", () => {
  expect(optionsAfter("jdbc:#{", syntax)).toMatchObject([{ label: "db url", apply: "'db url'" }]);
});

test("attributes are offered only where expressions are evaluated", () => {
  expect(labels("${")).toEqual(expect.arrayContaining(["kafka.topic", "filename"]));
  expect(labels("${", { attributes: undefined })).toEqual([]);
});

test("functions follow a colon in an expression, and not one in text or quotes", () => {
  expect(labels(`\${a:equals(\${b}):`)).toEqual(["toUpper"]);
  expect(labels(`\${a:append('}'):`)).toEqual(["toUpper"]);
  expect(labels(`\${host}:`)).toEqual([]);
  expect(labels("${a:format('HH:")).toEqual([]);
});

test("RecordPath functions are not offered as field names", () => {
  expect(labels("/items[", { language: "recordPath" })).toEqual(["concat"]);
  expect(labels("/items/", { language: "recordPath" })).toEqual([]);
});
