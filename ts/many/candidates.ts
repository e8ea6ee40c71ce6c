// The columns that could refer to a key, judged from their types, ranges and lengths alone.
import type { FrameColumn } from "../frame/frame.js";
import type { ColumnIndex } from "../index/column-index.js";
import { comparable, familyOf, type LinkedTable, type Side } from "./keys.js";
import { namesAgree } from "./names.js";

export interface Candidate {
  child: Side;
  parent: Side;
  isNamed: boolean;
}

export const MOST_ORPHAN_SHARE = 0.2;
/** Of the ways to match the columns of one table to a composite key. */
const MOST_MATCHINGS = 8;

function mayFit(child: ColumnIndex, parent: ColumnIndex): boolean {
  if (familyOf(child) !== familyOf(parent)) return false;
  if (child.distinct > parent.distinct + MOST_ORPHAN_SHARE * child.present) return false;
  if (child.numbers && parent.numbers) {
    const { percentiles } = child.numbers;
    const outside = 100 * MOST_ORPHAN_SHARE + 1;
    return percentiles[outside] >= parent.numbers.min && percentiles[100 - outside] <= parent.numbers.max;
  }
  const [own, key] = [child.text, parent.text];
  return own !== undefined && key !== undefined && own.minLength <= key.maxLength && own.maxLength >= key.minLength;
}

/** The ways to choose a different column for each part of the key. A part that a name matches takes no other column. */
function matchings(table: LinkedTable, parent: Side): FrameColumn[][] {
  return parent.columns.reduce<FrameColumn[][]>(
    (chosen, key, part) => {
      const fitting = table.frame.columns.filter(
        (column) => column !== key && mayFit(comparable(column, key), comparable(key, column)),
      );
      if (parent.columns.length === 1) return fitting.map((column) => [column]);
      const named = fitting.filter((column) => namesAgree(column, parent, part));
      const options = named.length > 0 ? named : fitting.filter(({ usable }) => !usable.numbers);
      const longer = chosen.flatMap((start) =>
        options.flatMap((next) => (start.includes(next) ? [] : [[...start, next]])),
      );
      return longer.slice(0, MOST_MATCHINGS);
    },
    [[]],
  );
}

export const candidatesFor = (parent: Side, tables: readonly LinkedTable[]): Candidate[] =>
  tables.flatMap((table) =>
    matchings(table, parent)
      .filter((columns) => !columns.every((column) => parent.columns.includes(column)))
      .map((columns) => ({
        child: { table, columns },
        parent,
        isNamed: columns.every((column, part) => namesAgree(column, parent, part)),
      })),
  );
