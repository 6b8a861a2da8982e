import { create } from "zustand";
import type { ElementChanges } from "../api/types";

/** What has been typed into each element's forms and not yet applied. It survives a look at another element. */
export const useDrafts = create<ReadonlyMap<string, ElementChanges>>(() => new Map());

export const useDraft = (id: string) => useDrafts((drafts) => drafts.get(id));

export function setDraft(id: string, draft: ElementChanges) {
  const drafts = new Map(useDrafts.getState());
  if (Object.keys(draft).length > 0) drafts.set(id, draft);
  else drafts.delete(id);
  useDrafts.setState(drafts, true);
}

/** Forgets a draft that has been applied, unless more was typed meanwhile. */
export function clearDraft(id: string, applied: ElementChanges) {
  if (useDrafts.getState().get(id) === applied) setDraft(id, {});
}
