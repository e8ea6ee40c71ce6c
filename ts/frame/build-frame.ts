import type { Runner } from "../pool/runner.js";
import type { ReaderNotes, SourceInfo } from "../read/raw-table.js";
import type { Frame, FrameColumn, Hints, IndexedColumn } from "./frame.js";
import { provisionalRole } from "./roles.js";

export interface FrameRequest {
  rowCount: number;
  columns: readonly IndexedColumn[];
  sampleRows: Uint32Array;
  source: SourceInfo;
  notes: ReaderNotes;
  /** Their shape and their column names have been checked. */
  hints: Hints;
  runner: Runner;
}

export async function buildFrame(request: FrameRequest): Promise<Frame> {
  const { rowCount, sampleRows, source, notes, hints } = request;
  const allColumns = request.columns.map(
    (column): FrameColumn => ({
      ...column,
      role: provisionalRole(column, rowCount),
      usable: column.raw,
      placeholders: [],
    }),
  );
  const columns = allColumns.filter(({ name }) => !hints.exclude?.includes(name));
  return { rowCount, columns, allColumns, sampleRows, source, notes, unusedHints: [] };
}
