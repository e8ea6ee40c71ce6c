// A person is shown the file's line or the sheet's row, where a program is given a position from 0.
import { lastAtMost } from "../column/chunked.js";
import { showList } from "../detect/wording.js";
import type { LineMap } from "../read/raw-table.js";
import type { ReportSource } from "./report.js";

export function lineOfRow({ rows, lines }: LineMap, row: number): number {
  const anchor = Math.max(0, lastAtMost(rows, row));
  return lines[anchor] + row - rows[anchor];
}

/** A row's line as a field to spread, where the source has lines. */
export const lineIn = (lineMap: LineMap | undefined, row: number): { line?: number } =>
  lineMap ? { line: lineOfRow(lineMap, row) } : {};

/** The line of each row that a result names, once and in order. */
export const linesOfRows = (lineMap: LineMap | undefined, rows: readonly number[]): ReportSource["lines"] =>
  lineMap && [...new Set(rows)].sort((a, b) => a - b).map((row) => ({ row, line: lineOfRow(lineMap, row) }));

export interface Place {
  unit: "line" | "row";
  /** From 1. */
  number: number;
}

export function placeOfRow({ format, lines }: ReportSource, row: number): Place {
  const line = lines?.find((entry) => entry.row === row)?.line;
  return { unit: line === undefined || format === "xlsx" ? "row" : "line", number: line ?? row + 1 };
}

/** "line 7", "rows 2, 9 and 1204" */
export function showRows(source: ReportSource, rows: readonly number[]): string {
  const places = rows.map((row) => placeOfRow(source, row));
  return `${places[0].unit}${rows.length > 1 ? "s" : ""} ${showList(places.map(({ number }) => String(number)))}`;
}
