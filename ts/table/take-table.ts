import { takeRows } from "../index/take-rows.js";
import type { Runner } from "../pool/runner.js";
import type { TableColumn } from "./table-data.js";

/** The columns with only these rows, in this order. */
export const takeColumns = (
  columns: readonly TableColumn[],
  rows: Uint32Array,
  runner: Runner,
): Promise<TableColumn[]> =>
  Promise.all(columns.map(async ({ name, typed }) => ({ name, typed: await takeRows(typed, rows, runner) })));
