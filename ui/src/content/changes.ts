import { structuredPatch } from "diff";
import type { EventDetailAttributeChange } from "../api/types";

const MOST_CHANGED_LINES = 2000;
const CHANGES: Record<string, Line["change"]> = { "+": "added", "-": "removed", " ": "same" };

export interface Line {
  /** A gap stands for lines that are the same, and far from any change. */
  change: "added" | "removed" | "same" | "gap";
  text: string;
}

/** Undefined if the texts are too different for that to help. */
export function changedLines(before: string, after: string): Line[] | undefined {
  const patch = structuredPatch("", "", before, after, "", "", { context: 4, maxEditLength: MOST_CHANGED_LINES });
  return patch?.hunks.flatMap(({ oldStart, lines }): Line[] => [
    ...(oldStart > 1 ? [{ change: "gap" as const, text: "" }] : []),
    ...lines.flatMap((line) => {
      const change = CHANGES[line.charAt(0)];
      return change ? { change, text: line.slice(1) } : [];
    }),
  ]);
}

export type AttributeChange = EventDetailAttributeChange;

/** All attributes of both, by name. */
export function attributeChanges(before: Record<string, string>, after: Record<string, string>): AttributeChange[] {
  const [had, has] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const names = [...new Set([...had.keys(), ...has.keys()])].sort();
  return names.map((name) => ({ name, before: had.get(name), after: has.get(name) }));
}

/** A new uuid says only that this is another FlowFile. */
export const isChanged = ({ name, before, after }: AttributeChange) => before !== after && name !== "uuid";
