import { useMemo, useSyncExternalStore } from "react";

/** Where the user is. It is kept in the address's fragment, as in `#/canvas?group=Enrich`. */
export interface Place {
  page: string;
  query: URLSearchParams;
}

type Query = Record<string, string | undefined>;

function parse(hash: string): Place {
  const [, page, query] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { page: page || "canvas", query: new URLSearchParams(query) };
}

export const currentPlace = () => parse(location.hash);

export function href(page: string, query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `#/${page}?${new URLSearchParams(given)}` : `#/${page}`;
}

export function go(page: string, query?: Query) {
  location.hash = href(page, query);
}

function subscribe(onChange: () => void) {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

export function usePlace(): Place {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parse(hash), [hash]);
}
