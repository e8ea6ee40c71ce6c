import { type Cell, cellAt } from "../column/cell.js";
import type { ColumnIndex, Levels } from "../index/column-index.js";
import type { Both } from "./both.js";

/** One value, and its rows in each table. */
export interface Label extends Both<number> {
  value: Cell;
  /** Its code in the second table, or 0. */
  code: number;
}

function cellCounts({ column }: ColumnIndex, { firstRows, counts }: Levels): [Cell, number][] {
  return Array.from(firstRows, (row, place) => [cellAt(column, row), counts[place]]);
}

export const topCounts = (index: ColumnIndex): Map<Cell, number> => new Map(cellCounts(index, index.top));

/** Distinct values that are longer together than this are documents, and too costly to compare one by one. */
const MOST_LISTED_LETTERS = 2 ** 21;

const hasList = ({ levels, distinct, top, text }: ColumnIndex): boolean =>
  levels !== undefined && (distinct === top.counts.length || distinct * (text?.meanLength ?? 0) <= MOST_LISTED_LETTERS);

/** Whether each value of both tables is compared, and not a sample or the commonest. */
export const areListed = ({ before, after }: Both<ColumnIndex>): boolean => hasList(before) && hasList(after);

const listed = new WeakMap<Both<ColumnIndex>, Label[]>();

/** Every value of either table, where they are listed: the first table's in order, then the new ones. */
export function labelsOf(values: Both<ColumnIndex>): Label[] | undefined {
  const { before, after } = values;
  if (listed.has(values) || !areListed(values)) return listed.get(values);
  const byValue = new Map<Cell, Label>();
  for (const [value, count] of cellCounts(before, before.levels as Levels)) {
    byValue.set(value, { value, before: count, after: 0, code: 0 });
  }
  for (const [place, [value, count]] of cellCounts(after, after.levels as Levels).entries()) {
    byValue.set(value, { value, before: byValue.get(value)?.before ?? 0, after: count, code: place + 1 });
  }
  listed.set(values, [...byValue.values()]);
  return listed.get(values);
}

export const rowsOf = (labels: readonly Label[], side: keyof Both<number>): number =>
  labels.reduce((rows, label) => rows + label[side], 0);

/** Commonest first. Ties keep their order, which follows from the values. */
export const commonestFirst = (labels: readonly Label[]): Label[] =>
  labels.toSorted((a, b) => b.before + b.after - a.before - a.after);
