import { type Cell, cellAt } from "../column/cell.js";
import type { Runner } from "../pool/runner.js";
import type { TableData } from "./table-data.js";

export type RowObject = Record<string, Cell>;

const CELLS_BETWEEN_PAUSES = 4096;

export async function rowObjects({ columns }: TableData, rows: Iterable<number>, runner: Runner): Promise<RowObject[]> {
  const objects: RowObject[] = [];
  const rowsBetweenPauses = Math.ceil(CELLS_BETWEEN_PAUSES / (columns.length + 1));
  for (const row of rows) {
    // `fromEntries` makes even `__proto__` an ordinary key.
    objects.push(Object.fromEntries(columns.map(({ name, typed }) => [name, cellAt(typed, row)])));
    if (objects.length % rowsBetweenPauses === 0) await runner.pause();
  }
  return objects;
}
