export interface Order {
  /** A column's title. */
  by: string;
  descending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Equal items keep their order in both directions, so that idle rows of a live table stay where they are. */
export function sorted<T>(items: readonly T[], keyOf: (item: T) => string | number, descending = false): T[] {
  const sign = descending ? -1 : 1;
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort(({ key: a }, { key: b }) =>
      typeof a === "number" && typeof b === "number" ? sign * (a - b) : sign * collator.compare(`${a}`, `${b}`),
    )
    .map(({ item }) => item);
}
