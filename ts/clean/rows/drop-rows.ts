import { takeColumns } from "../../table/take-table.js";
import type { DropRowsAction } from "../audit/audit.js";
import { keptRows } from "../kernels.js";
import { type Work, type WorkColumn, withValues } from "../work.js";

/** Marks rows for `dropRows`. None of them is marked yet. */
export function dooming(work: Work, step: DropRowsAction["step"], rows: Uint32Array): Work {
  if (rows.length === 0) return work;
  const doomedRows = new Uint32Array(work.doomedRows.length + rows.length);
  doomedRows.set(work.doomedRows);
  doomedRows.set(rows, work.doomedRows.length);
  const action = { step, column: null, count: rows.length, rows: Array.from(rows) };
  return { ...work, doomedRows: doomedRows.sort(), actions: [...work.actions, action] };
}

/** The column with the cells of these rows, which writers still give its source's type. */
export async function takeCells(column: WorkColumn, rows: Uint32Array, { runner }: Work): Promise<WorkColumn> {
  const [taken] = await takeColumns([column], rows, runner);
  return { ...withValues(column, taken.typed), ...taken };
}

export async function dropRows(work: Work): Promise<Work> {
  const { rowCount, doomedRows, runner } = work;
  if (doomedRows.length === 0) return work;
  const inputRows = await runner.run(keptRows, { rowCount, dropped: doomedRows });
  const columns = await Promise.all(work.columns.map((column) => takeCells(column, inputRows, work)));
  return { ...work, columns, rowCount: inputRows.length, inputRows, doomedRows: new Uint32Array(0) };
}
