import type { ReadOptions } from "./read-options.js";

/** `read`, less what it says of other columns than these. */
export function readOfColumns(names: readonly string[], read: ReadOptions): ReadOptions {
  const known = new Set(names);
  const own = <Value>(record: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).filter(([name]) => known.has(name)));
  const { types, missing } = read;
  return { ...read, types: types && own(types), missing: missing && (Array.isArray(missing) ? missing : own(missing)) };
}
