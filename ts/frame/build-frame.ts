import type { Runner } from "../pool/runner.js";
import type { ReaderNotes, SourceInfo } from "../read/raw-table.js";
import type { Frame, FrameColumn, Hints, IndexedColumn, Role } from "./frame.js";
import { hintedRoles } from "./role-hints.js";
import { roleOf } from "./roles.js";
import { type FoundTime, findTime } from "./time/find-time.js";
import { usableColumn } from "./usable-column.js";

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

/** By position. Later entries win, so a calendar part of the axis stays a calendar part. */
function rolesInTime({ time, calendarParts }: FoundTime): Map<number, Role> {
  const all = (columns: readonly IndexedColumn[] | undefined, role: Role): [number, Role][] =>
    columns?.map(({ position }) => [position, role]) ?? [];
  return new Map([
    ...all(time?.entity, "dimension"),
    ...all(time?.columns, "time"),
    ...all(calendarParts, "calendar-part"),
  ]);
}

export async function buildFrame(request: FrameRequest): Promise<Frame> {
  const { rowCount, sampleRows, source, notes, hints, runner } = request;
  const indexing = { sampleRows, read: source.read, notes, runner };
  const prepared = await Promise.all(request.columns.map((column) => usableColumn(column, indexing)));
  const excluded = new Set(hints.exclude);
  const isIncluded = ({ name }: IndexedColumn): boolean => !excluded.has(name);
  const found = await findTime({ columns: prepared.filter(isIncluded), hints, sampleRows, runner });
  const [hinted, inTime] = [hintedRoles(prepared, hints), rolesInTime(found)];
  const allColumns = prepared.map((column): FrameColumn => {
    const role = hinted.roles.get(column.position) ?? inTime.get(column.position) ?? roleOf(column.usable, rowCount);
    return { ...column, role };
  });
  const withRoles = (columns: readonly IndexedColumn[]): FrameColumn[] =>
    columns.map(({ position }) => allColumns[position]);
  return {
    rowCount,
    columns: allColumns.filter(isIncluded),
    allColumns,
    sampleRows,
    time: found.time && { ...found.time, columns: withRoles(found.time.columns), entity: withRoles(found.time.entity) },
    source,
    notes,
    unusedHints: [...hinted.unusedHints, ...found.unusedHints],
  };
}
