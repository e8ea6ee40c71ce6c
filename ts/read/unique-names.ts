/** Names an empty column `column_<position>` and gives a repeat `_2`, never taking a name that a real column has. */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  const used = new Set<string>();
  const nextSuffix = new Map<string, number>();
  return names.map((name, position) => {
    const stem = name === "" ? `column_${position + 1}` : name;
    let unique = stem;
    while (used.has(unique) || (unique !== name && taken.has(unique))) {
      const suffix = nextSuffix.get(stem) ?? 2;
      nextSuffix.set(stem, suffix + 1);
      unique = `${stem}_${suffix}`;
    }
    used.add(unique);
    return unique;
  });
}
