// The columns that relationships are sought among, as the kernels take them.
import { type Cell, cellAt } from "../../column/cell.js";
import { byContent, type Frame, type FrameColumn } from "../../frame/frame.js";
import { isTime } from "../../frame/time/step.js";
import type { Levels } from "../../index/column-index.js";
import type { PassContext } from "../detector.js";

/** Rust's `Variable`: a column in the sample's rows. */
export interface KernelVariable {
  codes: Uint16Array;
  /** Empty where the codes stand in for them. */
  values: Float64Array;
  /** It can be correlated. */
  ordered: boolean;
  /** Its values name groups. A 0/1 flag or a rating is both ordered and grouped. */
  grouped: boolean;
}

export interface Variable extends KernelVariable {
  column: FrameColumn;
  /** Its place among the variables, which are ordered by content. Every tie is broken on it. */
  place: number;
  /** A time or a part of the calendar. What follows those is for the time detectors to say. */
  isClock: boolean;
}

export const NO_VALUES = new Float64Array(0);

/** Labels make groups only if they repeat: this often in the table, and twice in the sample. */
const ROWS_PER_LEVEL = 3;

export const isEntity = (column: FrameColumn, { time }: Frame): boolean =>
  time?.entity.some(({ position }) => position === column.position) ?? false;

export function variableOf(column: FrameColumn, { frame }: PassContext): Variable | undefined {
  const { role, usable } = column;
  const { distinct, present, numbers, levels, sample, concentration } = usable;
  if (distinct < 2 || usable.column.kind === "Other") return undefined;
  const repeats = present >= distinct * ROWS_PER_LEVEL && concentration.hhi * sample.codes.length >= 2;
  const isLabel = role === "dimension" || role === "flag" || role === "calendar-part" || !numbers;
  const grouped = isLabel && repeats && levels !== undefined;
  // The numbers of a panel's entities are only their names.
  const ordered = numbers !== undefined && !(grouped && isEntity(column, frame));

  if (!grouped && !ordered) return undefined;
  const isOnAxis = frame.time?.columns.some(({ position }) => position === column.position) ?? false;
  const isClock = isOnAxis || role === "calendar-part" || isMoment({ column, grouped });
  return { column, place: 0, isClock, codes: sample.codes, values: sample.values, ordered, grouped };
}

/** A point in time. A hint may call a date a measure, but its days since 1970 would mean nothing in a claim. */
export const isMoment = ({ column, grouped }: Pick<Variable, "column" | "grouped">): boolean =>
  column.role === "time" || (!grouped && isTime(column.usable));

/** It names or describes one row, and says nothing of any other. */
export const isEntry = ({ role }: FrameColumn): boolean =>
  role === "identifier" || role === "row-number" || role === "text";

export const allVariables = (context: PassContext): Variable[] =>
  context.frame.columns
    .filter((column) => !isEntry(column) || column === context.target)
    .toSorted(byContent)
    .flatMap((column) => variableOf(column, context) ?? [])
    .map((variable, place) => ({ ...variable, place }));

export const byPlace = (a: Variable, b: Variable): number => a.place - b.place;

export const columnsOf = (variables: readonly Variable[]): FrameColumn[] => variables.map(({ column }) => column);

export const isTwoValued = ({ column }: Variable): boolean => column.usable.distinct === 2;

/** The share of a column's present rows that lack its commonest value. */
export const variedShare = ({ usable }: FrameColumn): number => 1 - usable.concentration.topShare;

export const levelsOf = ({ column }: Variable): Levels => column.usable.levels as Levels;

export const levelCell = (variable: Variable, code: number): Cell =>
  cellAt(variable.column.usable.column, levelsOf(variable).firstRows[code - 1]);

/** A level's share of the column's present rows. */
export const levelShare = (variable: Variable, code: number): number =>
  levelsOf(variable).counts[code - 1] / variable.column.usable.present;

/** The codes of a grouped variable's commonest levels, commonest first. */
export const commonLevels = (variable: Variable, most: number): number[] =>
  [...variable.column.usable.top.firstRows.subarray(0, most)].map(
    (row) => levelsOf(variable).firstRows.indexOf(row) + 1,
  );

/** A flag with code 1 where a column is missing, and 2 where it is present. */
export function presenceOf(column: FrameColumn, place: number): Variable {
  const codes = column.usable.sample.codes.map((code) => (code === 0 ? 1 : 2));
  return { column, place, isClock: false, codes, values: NO_VALUES, ordered: false, grouped: true };
}

/** A measure as ten groups of about equal size, which show a curve too faint for xi. */
export function tenthsOf(variable: Variable): Variable {
  const cuts =
    variable.column.usable.numbers?.percentiles.filter((_, percent) => percent % 10 === 0 && percent % 100 > 0) ??
    NO_VALUES;
  const codes = variable.codes.slice();
  for (let at = 0; at < codes.length; at++) {
    let tenth = 0;
    while (variable.values[at] > cuts[tenth]) tenth++;
    if (codes[at] > 0) codes[at] = tenth + 1;
  }
  return { ...variable, codes, values: NO_VALUES, ordered: false, grouped: true };
}
