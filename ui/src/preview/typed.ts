import type { PreviewRequestGivenFlowFile } from "../api/types";
import type { Typed } from "./state";

/** A line with no "=" names an attribute that is empty, as it is while it is being typed. */
export function given({ content, attributes }: Typed): PreviewRequestGivenFlowFile {
  const entries = attributes
    .split("\n")
    .map((line) => line.split("="))
    .map(([name = "", ...value]) => [name.trim(), value.join("=")]);
  return { content, attributes: Object.fromEntries(entries.filter(([name]) => name)) };
}

/** Attributes as they would be typed. The uuid is never kept, and a line cannot hold a value of several. */
export const attributeLines = (attributes: Record<string, string>) =>
  Object.entries(attributes)
    .filter(([name, value]) => name !== "uuid" && !/[\r\n]/.test(value))
    .map(([name, value]) => `${name}=${value}`)
    .join("\n");
