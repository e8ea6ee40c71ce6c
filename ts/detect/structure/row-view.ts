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

/** A view of fewer than 65,536 rows. */
export const viewOfRows = (rows: Uint32Array): RowView => ({
  size: rows.length,
  async codes(index) {
    const cells = await cellsOf(index);
    const codes = new Uint16Array(rows.length);
    const numbering = new Map<number, number>();
    for (let at = 0; at < rows.length; at++) {
      const cell = "codes" in cells ? cells.codes[rows[at]] || Number.NaN : usableNumber(index, rows[at]);
      if (!Number.isNaN(cell)) codes[at] = index.levels ? cell : numberIn(numbering, cell) + 1;
    }
    return codes;
  },
});

/** NaN where the row is missing or a placeholder. */
export function usableNumber(index: ColumnIndex, row: number): number {
  const column = index.column as NumberCol;
  const value = numberAt(column, row);
  return column.masked?.includes(value) ? Number.NaN : value;
}

const sliceByValue = defineKernel<{ column: Cells; share: number; limit: number }, Uint32Array>("slice_by_value");

/** So many values are drawn on average that drawing none is rare. */
const FEWEST_SLICED_VALUES = 8;

/** About `size` rows: all those that hold some of a column's values. A sample of rows would miss most of its repeats. */
export async function valueSlice(index: ColumnIndex, size: number, runner: Runner): Promise<RowView> {
  const share = Math.min(1, Math.max(size / index.present, FEWEST_SLICED_VALUES / index.distinct));
  return viewOfRows(await runner.run(sliceByValue, { column: await cellsOf(index), share, limit: 2 * size }));
}
