import type { Runner } from "../../pool/runner.js";
import type { Hints, IndexedColumn, UnusedHint } from "../frame.js";
import type { TimeAxis, UsableColumn } from "./time-axis.js";

export interface TimeRequest {
  /** Without the excluded ones. */
  columns: readonly UsableColumn[];
  hints: Hints;
  sampleRows: Uint32Array;
  runner: Runner;
}

export interface FoundTime {
  time?: TimeAxis;
  /** Columns that restate the calendar, and those of the axis's own parts that are no date. */
  calendarParts: IndexedColumn[];
  unusedHints: UnusedHint[];
}

export async function findTime({ columns }: TimeRequest): Promise<FoundTime> {
  const stamp = columns.find(({ usable }) => usable.column.kind === "Date" || usable.column.kind === "Datetime");
  return { time: stamp && { columns: [stamp], index: stamp.usable, entity: [] }, calendarParts: [], unusedHints: [] };
}
