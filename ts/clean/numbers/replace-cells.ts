// A cell is replaced by taking it from another row, which works alike for every type and leaves the rest exact.
import { cellAt } from "../../column/cell.js";
import type { TextChunk } from "../../column/chunk.js";
import { chunked } from "../../column/chunked.js";
import { type NumberCol, rowCountOf, type TypedCol } from "../../column/typed-col.js";
import type { CellChange } from "../audit/audit.js";
import { examplesOf } from "../audit/cell-records.js";
import { keptRows } from "../kernels.js";
import { takeCells } from "../rows/drop-rows.js";
import { type Work, type WorkColumn, withValues } from "../work.js";

/** A float, or an integer as its column stores it. */
export type Stored = number | bigint;

export interface Replacement {
  rows: Uint32Array;
  /** A value, or the row that holds it. */
  by: Stored | { row: number };
}

const WIDE_BYTES = 32;
/** Examples come from this many of the rows that changed. */
const MOST_ROWS_READ = 32;

function wideChunk(unscaled: bigint): TextChunk {
  const ordered = unscaled + 2n ** 255n;
  const byteAt = (_: unknown, place: number): number =>
    Number((ordered >> BigInt(8 * (WIDE_BYTES - 1 - place))) & 255n);
  return { offsets: Int32Array.of(0, WIDE_BYTES), bytes: Uint8Array.from({ length: WIDE_BYTES }, byteAt) };
}

function appended(column: NumberCol, value: Stored): NumberCol {
  const plus = (values: Float64Array | BigInt64Array | BigUint64Array) => chunked([...column.chunks, { values }]);
  if (typeof value === "number") return { ...column, ...plus(Float64Array.of(value)) };
  if (column.kind !== "F64" || !column.exact) {
    return { ...column, ...plus(value < 0n ? BigInt64Array.of(value) : BigUint64Array.of(value)) };
  }
  const { scale, chunks } = column.exact;
  const exact = { scale, ...chunked([...chunks, wideChunk(value)]) };
  return { ...column, ...plus(Float64Array.of(Number(`${value}e${-scale}`))), exact };
}

export async function replaceCells(column: WorkColumn, replacements: Replacement[], work: Work): Promise<WorkColumn> {
  const sources = await work.runner.run(keptRows, { rowCount: work.rowCount, dropped: new Uint32Array(0) });
  let extended = column;
  for (const { rows, by } of replacements) {
    const source = typeof by === "object" ? by.row : rowCountOf(extended.typed);
    if (typeof by !== "object") extended = withValues(extended, appended(extended.typed as NumberCol, by));
    for (const row of rows) sources[row] = source;
  }
  return takeCells(extended, sources, work);
}

/** The first of these changes, at their rows in the input. */
export function examplesAt(rowLists: Uint32Array[], before: TypedCol, after: TypedCol, work: Work): CellChange[] {
  const rows = rowLists.flatMap((list) => Array.from(list.subarray(0, MOST_ROWS_READ))).sort((a, b) => a - b);
  return examplesOf(
    rows.map((row) => ({ row: work.inputRows?.[row] ?? row, before: cellAt(before, row), after: cellAt(after, row) })),
  );
}
