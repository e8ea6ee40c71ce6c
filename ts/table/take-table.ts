import { takeRows } from "../index/take-rows.js";
import type { Runner } from "../pool/runner.js";
import type { TableColumn } from "./table-data.js";

/** The columns with only these rows, in this order. */
export function takeColumns(
  columns: readonly TableColumn[],
  rows: Uint32Array,
  runner: Runner,
): Promise<TableColumn[]> {
  const take = async ({ name, typed, arrow, sourceType }: TableColumn): Promise<TableColumn> => ({
    name,
    typed: await takeRows(typed, rows, runner),
    sourceType: arrow?.field.type ?? sourceType,
  });
  return Promise.all(columns.map(take));
}
