// From the `read` option to the readings that a column may take.
import type { ColumnType } from "../../column/typed-col.js";
import { isRecord } from "../../errors/option-rules.js";
import { columnPosition } from "../../errors/unknown-name.js";
import type { ReadOptions } from "../read-options.js";
import {
  ANY_READING,
  DATES,
  EXACT,
  FLOATS,
  OPEN_PLAN,
  type Plan,
  Reading,
  WITH_COMMA,
  WITH_POINT,
} from "./readings.js";

const READINGS_OF: Record<ColumnType, number> = {
  integer: Reading.Integer | FLOATS | Reading.Unsigned,
  float: FLOATS,
  decimal: EXACT,
  boolean: Reading.Boolean,
  date: DATES,
  datetime: DATES,
  null: Reading.Empty,
  string: Reading.Text,
  other: Reading.Text,
};

const entryOf = <Value>(record: Record<string, Value> | undefined, name?: string): Value | undefined =>
  record && name !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;

export const declaredType = (read: ReadOptions, name?: string): ColumnType | undefined => entryOf(read.types, name);

export const declaredMissing = ({ missing }: ReadOptions, name?: string): (string | number)[] | undefined =>
  Array.isArray(missing) ? missing : entryOf(missing, name);

/** The readings that `decimal` and `dayFirst` leave open. */
export function allowedReadings({ decimal, dayFirst }: ReadOptions): number {
  const otherMark = decimal === undefined ? 0 : decimal === "." ? WITH_COMMA : WITH_POINT;
  const otherOrder = dayFirst === undefined ? 0 : dayFirst ? Reading.MonthFirst : Reading.DayFirst;
  return ANY_READING & ~otherMark & ~otherOrder;
}

/** With no name, the plan of a column that `read` does not mention. */
export function columnPlan(read: ReadOptions, name?: string): Plan {
  const type = declaredType(read, name);
  const missing = declaredMissing(read, name);
  const readings = (type ? READINGS_OF[type] : ANY_READING) & allowedReadings(read);
  return {
    ...OPEN_PLAN,
    readings,
    missing: missing?.map(String) ?? [],
    // In a column that must hold numbers or dates, a usual spelling can mean nothing else.
    takesUsualMissing: !missing || !(readings & Reading.Text),
    isDeclared: type !== undefined,
    isWhole: type === "integer" || type === "date",
    mixesDates: type !== undefined,
  };
}

export const AS_TEXT: Plan = { ...OPEN_PLAN, readings: Reading.Text, takesUsualMissing: false };

/** Refuses a name that no column has, unless `read` is the record of another file, whose columns may differ a little. */
export function assertColumnsExist({ types, missing }: ReadOptions, names: readonly string[]): void {
  const known = new Set(names);
  if (types && missing && Object.keys(types).some((name) => known.has(name))) return;
  for (const [option, record] of Object.entries({ types, missing })) {
    const unknown = isRecord(record) ? Object.keys(record).find((name) => !known.has(name)) : undefined;
    if (unknown !== undefined) columnPosition(unknown, names, `read.${option}`);
  }
}
