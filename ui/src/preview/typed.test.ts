import { expect, test } from "vitest";
import { attributeLines, given } from "./typed";

test("a value is all that follows the first equals sign", () => {
  expect(given({ content: "x", attributes: "query =a=b \n\nflag" }).attributes).toEqual({ query: "a=b ", flag: "" });
});

test("attributes come back as they were", () => {
  const attributes = { filename: "a=b.csv", empty: "" };
  expect(given({ content: "", attributes: attributeLines({ ...attributes, uuid: "1" }) }).attributes).toEqual(
    attributes,
  );
});
