// Ways to write the same name or label, from the nearest to the loosest.

const spaced = (text: string): string => text.trim().replace(/\s+/g, " ");
const lowered = (text: string): string => spaced(text).toLowerCase();
const unaccented = (text: string): string => lowered(text).normalize("NFKD").replace(/\p{M}/gu, "");

export const lettersOf = (text: string): string => unaccented(text).replace(/[^\p{L}\p{N}]/gu, "");

export const FOLDS = [
  ["spacing", spaced],
  ["case", lowered],
  ["accents", unaccented],
  // Signs such as <, + and -, and decimal marks, carry meaning and stay.
  ["punctuation", (text: string): string => unaccented(text).replace(/[\s;:!'"’_()]|[.,](?!\d)|(?<=\p{L})-/gu, "")],
] as const;

/** Each item under its key, where no other item has that key. */
export function byUniqueKey<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Map<string, Item | undefined> {
  const byKey = new Map<string, Item | undefined>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== "") byKey.set(key, byKey.has(key) ? undefined : item);
  }
  return byKey;
}
