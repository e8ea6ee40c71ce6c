import type { Table } from "../../../ts/index.js";
import type { Cell, PlainTable } from "./table.js";

const PAGE_ROWS = 100_000;

/** The first `rows` rows of an open table. */
export async function readPlain(table: Table, rows: number = table.rowCount): Promise<PlainTable> {
  const columns = table.columnNames.map((name) => ({ name, cells: [] as Cell[] }));
  const end = Math.min(rows, table.rowCount);
  for (let offset = 0; offset < end; offset += PAGE_ROWS) {
    const page = await table.toObjects({ offset, limit: Math.min(PAGE_ROWS, end - offset) });
    for (const { name, cells } of columns) for (const row of page) cells.push(row[name]);
  }
  return columns;
}
