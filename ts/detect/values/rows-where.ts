// Finding the rows behind a statement about values.

import { numberAt } from "../../column/cell.js";
import { isNumberCol } from "../../column/typed-col.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { type RowCondition, selectRows } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { sumOf } from "../stats/sum-of.js";

/** The rows that hold what one row holds. A stored finding names such a row even when its cells are redacted. */
export async function whereSameAs(index: ColumnIndex, row: number): Promise<RowCondition> {
  if (index.levels || !isNumberCol(index.column)) return { index, codes: [(await index.codes())[row]] };
  const value = numberAt(index.column, row);
  return { index, min: value, max: value };
}

export const rowsWhere = async (conditions: RowCondition[], runner: Runner, limit?: number): Promise<Uint32Array> =>
  (await selectRows(conditions, runner, limit)).rows;

export const examplesWhere = async (conditions: RowCondition[], runner: Runner): Promise<number[]> =>
  Array.from(await rowsWhere(conditions, runner, MOST_EXAMPLE_ROWS));

/** The rows that are in any of several lists, ascending. */
export function unionOf(lists: readonly Uint32Array[]): Uint32Array {
  const all = new Uint32Array(sumOf(lists.map(({ length }) => length)));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  return all.sort().filter((row, at) => row !== all[at - 1]);
}

/** The rows of some of `textEntries(index)`. */
export async function rowsOfEntries(
  index: ColumnIndex,
  entries: Uint32Array,
  runner: Runner,
  limit?: number,
): Promise<Uint32Array> {
  if (!index.levels) return entries.subarray(0, limit);
  return rowsWhere([{ index, codes: Array.from(entries, (entry) => entry + 1) }], runner, limit);
}
