// Small sets of rows that screens read: the shared sample, and slices that keep a column's groups whole.
import { numberAt } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { Frame } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { numberIn } from "./numbering.js";
import { type Cells, cellsOf } from "./recount/cells.js";

export interface RowView {
  readonly size: number;
  /** 0 where missing, and equal where the cells are. */
  codes(index: ColumnIndex): Promise<Uint16Array>;
}

export const sampleView = ({ sampleRows }: Frame): RowView => ({
  size: sampleRows.length,
  codes: async ({ sample }) => sample.codes,
});

/** Numbers equal cells alike from 1, and gives 0 for NaN. */
function renumbered(rows: Uint32Array, cellIn: (row: number) => number): Uint16Array {
  const codes = new Uint16Array(rows.length);
  const numbering = new Map<number, number>();
  for (let at = 0; at < rows.length; at++) {
    const cell = cellIn(rows[at]);
    if (!Number.isNaN(cell)) codes[at] = numberIn(numbering, cell) + 1;
  }
  return codes;
}

async function codesAt(rows: Uint32Array, index: ColumnIndex, runner: Runner): Promise<Uint16Array> {
  const cells = await cellsOf(index);
  await runner.pause();
  if (!("codes" in cells)) return renumbered(rows, (row) => usableNumber(index, row));
  const { codes } = cells;
  if (!index.levels) return renumbered(rows, (row) => codes[row] || Number.NaN);
  const picked = new Uint16Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = codes[rows[at]];
  return picked;
}

/** A view of fewer than 65,536 rows. */
export function viewOfRows(rows: Uint32Array, runner: Runner): RowView {
  const gathered = new Map<ColumnIndex, Promise<Uint16Array>>();
  return {
    size: rows.length,
    codes(index) {
      const codes = gathered.get(index) ?? codesAt(rows, index, runner);
      gathered.set(index, codes);
      return codes;
    },
  };
}

/** NaN where the row is missing or a placeholder. */
export function usableNumber(index: ColumnIndex, row: number): number {
  const column = index.column as NumberCol;
  const value = numberAt(column, row);
  return column.masked?.includes(value) ? Number.NaN : value;
}

const sliceByValue = defineKernel<{ column: Cells; share: number; like: Uint32Array; limit: number }, Uint32Array>(
  "slice_by_value",
);

/** So many values are drawn on average that drawing none is rare. */
const FEWEST_SLICED_VALUES = 8;

/**
 * About `size` rows: all those that hold some of a column's values. A sample of rows would miss most of its repeats.
 * The values of the rows in `like` are added to those that are drawn.
 */
export async function valueSlice(
  index: ColumnIndex,
  size: number,
  runner: Runner,
  like: Uint32Array = new Uint32Array(0),
): Promise<RowView> {
  const share = Math.min(1, Math.max(size / index.present, FEWEST_SLICED_VALUES / index.distinct));
  const rows = await runner.run(sliceByValue, { column: await cellsOf(index), share, like, limit: 2 * size });
  return viewOfRows(rows, runner);
}
