import type { EventKind } from "../api/types";
import { currentPlace, go } from "../state/location";
import { EVENT_KINDS } from "./events";

export interface Search {
  attribute?: string;
  value?: string;
  component?: string;
  flowFile?: string;
  kind?: EventKind;
  from?: string;
  to?: string;
}

/** The search is in the address, so that it can be linked to and gone back to. */
export function searchIn(query: URLSearchParams): Search {
  const get = (name: keyof Search) => query.get(name) || undefined;
  const attribute = get("attribute");
  return {
    attribute,
    value: attribute && (get("value") ?? ""),
    component: get("component"),
    flowFile: get("flowFile"),
    kind: Object.keys(EVENT_KINDS).find((kind): kind is EventKind => kind === get("kind")),
    from: get("from"),
    to: get("to"),
  };
}

export const search = (wanted: Search) => go("provenance", { ...wanted });

/** Keeps the search, and changes the event on show or the one whose lineage is drawn. */
export const show = (change: { event?: string; lineage?: string }) =>
  go("provenance", { ...Object.fromEntries(currentPlace().query), ...change });

/** An instant as a datetime-local field holds it: in the browser's zone, which it does not name. */
export function localTime(instant: string | undefined): string {
  const time = new Date(instant ?? Number.NaN);
  if (Number.isNaN(time.getTime())) return "";
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
