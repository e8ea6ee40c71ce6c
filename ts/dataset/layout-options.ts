import type { ReadOptions } from "../read/read-options.js";

/** The options that apply to a whole file, in a fixed order. Those that name columns may not suit every file. */
export function layoutOptions({ types: _, missing, ...layout }: ReadOptions): ReadOptions {
  const given = Object.entries({ ...layout, missing: Array.isArray(missing) ? missing : undefined });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined).sort(([a], [b]) => (a < b ? -1 : 1)));
}
