import { cellAt } from "../column/cell.js";
import { showCell } from "../detect/wording.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { checkOrder, orderRows } from "../index/row-order.js";
import type { Runner } from "../pool/runner.js";
import type { TableData } from "./table-data.js";
import { takeColumns } from "./take-table.js";

export interface SortOptions {
  descending?: boolean;
}

/** Equal values keep their order, and missing ones come last. */
export async function sortedBy(
  data: TableData,
  position: number,
  descending: boolean,
  runner: Runner,
): Promise<TableData> {
  const { rows } = await orderRows(data.columns[position].typed, descending, runner);
  const columns = await takeColumns(data.columns, rows, runner);
  // What the reader noted about lines no longer holds for these rows.
  const notes = { ...data.notes, malformedRows: undefined };
  return declaredSorted({ rowCount: data.rowCount, source: data.source, notes, columns }, position, descending, runner);
}

export async function declaredSorted(
  data: TableData,
  position: number,
  descending: boolean,
  runner: Runner,
): Promise<TableData> {
  const column = data.columns[position];
  const sorted = descending ? "descending" : "ascending";
  const checked = await checkOrder(column.typed, runner);
  const row = descending ? checked.firstRise : checked.firstFall;
  if (row === undefined) return { ...data, columns: data.columns.with(position, { ...column, sorted, checked }) };
  const message = `${JSON.stringify(column.name)} is not in ${sorted} order: row ${row} (from 0) holds ${showCell(cellAt(column.typed, row))}, which is ${descending ? "above" : "below"} the value before it. Use \`sort\` to order the rows.`;
  throw new TabsightError("NOT_SORTED", message);
}
