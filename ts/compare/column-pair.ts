import { columnType, isNumberCol } from "../column/typed-col.js";
import type { Frame, FrameColumn } from "../frame/frame.js";
import { withMasked } from "../frame/placeholders/find-placeholders.js";
import type { ColumnIndex } from "../index/column-index.js";
import { indexColumn } from "../index/index-column.js";
import type { Runner } from "../pool/runner.js";
import { awaitBoth, type Both, mapBoth } from "./both.js";

export interface ColumnPair extends Both<FrameColumn> {
  /** Parsed where they are text with a few strays, and without the placeholders of either table. */
  readonly values: Both<ColumnIndex>;
}

/** Values of one family can share an axis. */
export function familyOf({ column }: ColumnIndex): string {
  const type = columnType(column);
  return type === "integer" || type === "float" || type === "decimal" ? "number" : type;
}

export function areComparable({ before, after }: Both<ColumnIndex>): boolean {
  const family = familyOf(before);
  return family === familyOf(after) && family !== "other" && before.present > 0 && after.present > 0;
}

/** A value may be common enough to pass for a placeholder in one table only. Masking it there alone is a false change. */
export async function pairUp(columns: Both<FrameColumn>, frames: Both<Frame>, runner: Runner): Promise<ColumnPair> {
  const usable = mapBoth(columns, (column) => column.usable);
  if (familyOf(usable.before) !== familyOf(usable.after)) return { ...columns, values: usable };
  const placeholders = [...columns.before.placeholders, ...columns.after.placeholders].filter(
    ({ masked }) => isNumberCol(usable.before.column) === (typeof masked === "number"),
  );
  const values = mapBoth(columns, async (own, side) => {
    const isKnown = placeholders.every(({ masked }) => own.placeholders.some((known) => known.masked === masked));
    return isKnown
      ? own.usable
      : indexColumn(withMasked(own.usable.column, placeholders), frames[side].sampleRows, runner);
  });
  return { ...columns, values: await awaitBoth(values) };
}
