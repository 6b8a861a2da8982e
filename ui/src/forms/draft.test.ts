import { expect, test } from "vitest";
import type { ElementView, PropertyView } from "../api/types";
import { activeAmong, drafted, extended } from "./draft";

const step = {
  name: "Read",
  options: {},
  component: { properties: { Folder: "in" } as Record<string, string> },
  routing: { terminated: ["failure"] },
} as ElementView;

test("a draft holds only what differs, and is empty once that is typed back", () => {
  const draft = extended(step, {}, { name: "Read", properties: { Folder: "inbox", Filter: null } });
  expect(draft).toEqual({ properties: { Folder: "inbox" } });
  expect(extended(step, draft, { properties: { Folder: "in" }, terminated: ["failure"] })).toEqual({});
});

test("removing a value differs from making it empty", () => {
  const draft = extended(step, {}, { properties: { Folder: null, Filter: "" } });
  expect(drafted(step, draft).properties).toEqual({ Folder: null, Filter: "" });
});

test("a property is active only if those that it depends on are, defaults counting", () => {
  const property = (name: string, defaultValue?: string, on?: string, ...values: string[]) =>
    ({ name, defaultValue, conditions: on ? [{ property: on, values }] : [] }) as PropertyView;
  const all = [
    property("Mode", "plain"),
    property("Format", "json", "Mode", "record"),
    property("Indent", "0", "Format"),
  ];
  const active = (Mode: string | null) => activeAmong(all, { Mode }).map(({ name }) => name);

  expect(active(null)).toEqual(["Mode"]);
  expect(active("RECORD")).toEqual(["Mode", "Format", "Indent"]);
  expect(active("#{mode}")).toEqual(["Mode", "Format", "Indent"]);
});
