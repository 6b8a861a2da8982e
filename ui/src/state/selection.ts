import { create } from "zustand";
import { currentFlow, useFlow } from "./flow";
import { currentPlace, go, usePlace } from "./location";

interface Selection {
  ids: ReadonlySet<string>;
  /** The side panel's tab, if the element has it. */
  tab?: string;
  /** An element that the canvas has yet to bring into view. */
  sought?: string;
}

export const useSelection = create<Selection>(() => ({ ids: new Set() }));

export const select = (ids: Iterable<string>) => useSelection.setState({ ids: new Set(ids) });

/** The group on the canvas. */
export function useGroupId(): string {
  const flow = useFlow();
  const asked = usePlace().query.get("group");
  return asked !== null && flow.elements.get(asked)?.kind === "GROUP" ? asked : flow.rootId;
}

export function enter(groupId: string) {
  select([]);
  const group = groupId === currentFlow().rootId ? undefined : groupId;
  const { page, query } = currentPlace();
  if (page !== "canvas" || (query.get("group") ?? undefined) !== group) go("canvas", { group });
}

/** Goes to an element, from any page, and selects it. */
export function reveal(id: string, tab?: string) {
  const element = currentFlow().elements.get(id);
  if (!element) return;
  enter(element.groupId ?? id);
  useSelection.setState({ ids: new Set(element.groupId === undefined ? [] : [id]), sought: id, ...(tab && { tab }) });
}
