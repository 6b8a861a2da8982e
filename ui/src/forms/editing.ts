import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import type { ElementChanges, ElementView } from "../api/types";
import { useFlow } from "../state/flow";
import { useCan } from "../state/session";
import { drafted, extended } from "./draft";

export const CHECK_DELAY_MILLIS = 250;

/** An element in a form. */
export interface Editing {
  saved: ElementView;
  /** Its settings with what has been typed. */
  settings: ElementChanges;
  /** As it would be if that were applied, problems included. It lags a moment behind the typing. */
  checked: ElementView;
  /** Undefined for those who may only look. */
  change?: (more: ElementChanges) => void;
}

/** @param saved has an empty id if it is not in the flow yet */
export function useEditing(
  saved: ElementView,
  draft: ElementChanges,
  setDraft: (draft: ElementChanges) => void,
): Editing {
  const canEdit = useCan("EDITOR");
  const { revision } = useFlow();
  const [settled] = useDebouncedValue(draft, CHECK_DELAY_MILLIS);
  const { id, kind, groupId, component } = saved;
  const body = id ? { id, set: settled } : { kind, groupId, set: { component: component?.type, ...settled } };
  const needsCheck = !id || (Object.keys(draft).length > 0 && Object.keys(settled).length > 0);
  const { data, error } = useQuery({
    queryKey: ["check", revision, body],
    queryFn: ({ signal }) => answer(api.POST("/api/flow/checks", { body, signal })),
    enabled: needsCheck,
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  const refused = error && {
    ...saved,
    problems: [{ severity: "ERROR" as const, subject: saved.name, message: error.message }],
  };
  return {
    saved,
    settings: drafted(saved, draft),
    checked: (needsCheck && (refused || data)) || saved,
    change: canEdit ? (more) => setDraft(extended(saved, draft, more)) : undefined,
  };
}
