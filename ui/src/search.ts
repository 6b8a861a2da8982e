/**
 * The items in which every word of the query occurs, best first. An item's texts are in order of importance, and a
 * match at the start of one counts for more.
 */
export function rank<T>(items: readonly T[], query: string, textsOf: (item: T) => string[]): T[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [...items];
  return items
    .map((item) => {
      const texts = textsOf(item).map((text) => text.toLowerCase());
      const isExact = texts[0] === words.join(" ");
      return { item, distance: isExact ? -1 : words.reduce((sum, word) => sum + distance(texts, word), 0) };
    })
    .filter(({ distance }) => Number.isFinite(distance))
    .sort((a, b) => a.distance - b.distance)
    .map(({ item }) => item);
}

function distance(texts: string[], word: string): number {
  const index = texts.findIndex((text) => text.includes(word));
  return index < 0 ? Number.POSITIVE_INFINITY : 2 * index + (texts[index]?.startsWith(word) ? 0 : 1);
}
