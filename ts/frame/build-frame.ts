import type { ColumnIndex } from "../index/column-index.js";
import type { Runner } from "../pool/runner.js";
import type { ReaderNotes, SourceInfo } from "../read/raw-table.js";
import type { Frame, FrameColumn, Hints, IndexedColumn, Role } from "./frame.js";
import { stateColumns } from "./placeholders/zero-state.js";
import { fixableIn, isReference } from "./references.js";
import { hintedRoles } from "./role-hints.js";
import { roleOf } from "./roles.js";
import { type FoundTime, findTime } from "./time/find-time.js";
import { findTotalsRow } from "./totals-row.js";
import { usableColumn, usableWithout } from "./usable-column.js";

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

function roleAmong(fixable: readonly ColumnIndex[], index: ColumnIndex, rowCount: number): Role {
  const role = roleOf(index, rowCount);
  return role === "measure" && isReference(index, fixable) ? "dimension" : role;
}

export async function buildFrame(request: FrameRequest): Promise<Frame> {
  const { rowCount, sampleRows, source, notes, hints, runner } = request;
  const indexing = { ...request, states: stateColumns(request.columns) };
  const whole = await Promise.all(request.columns.map((column) => usableColumn(column, indexing)));
  await runner.pause();
  const totals = findTotalsRow(whole, rowCount);
  const prepared = totals
    ? await Promise.all(request.columns.map((column) => usableWithout(totals.row, column, indexing)))
    : whole;
  const excluded = new Set(hints.exclude);
  const isIncluded = ({ name }: IndexedColumn): boolean => !excluded.has(name);
  const found = await findTime({ columns: prepared.filter(isIncluded), hints, sampleRows, runner });
  await runner.pause();
  const [hinted, inTime] = [hintedRoles(prepared, hints), rolesInTime(found)];
  const fixable = fixableIn(prepared);
  const allColumns = prepared.map(({ position, name, type, raw, usable, placeholders, strays }): FrameColumn => {
    const role = hinted.roles.get(position) ?? inTime.get(position) ?? roleAmong(fixable, usable, rowCount);
    return { position, name, type, raw, usable, placeholders, strays, role };
  });
  const withRoles = (columns: readonly IndexedColumn[]): FrameColumn[] =>
    columns.map(({ position }) => allColumns[position]);
  return {
    rowCount,
    columns: allColumns.filter(isIncluded),
    allColumns,
    sampleRows,
    time: found.time && { ...found.time, columns: withRoles(found.time.columns), entity: withRoles(found.time.entity) },
    totals,
    source,
    notes,
    unusedHints: [...hinted.unusedHints, ...found.unusedHints],
  };
}
