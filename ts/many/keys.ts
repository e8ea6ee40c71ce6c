// The columns that could be referred to, and those that could refer.
import { isStrCol } from "../column/typed-col.js";
import { isMeasure } from "../detect/structure/column-order.js";
import type { Frame, FrameColumn } from "../frame/frame.js";
import { isTime } from "../frame/time/step.js";
import type { ColumnIndex } from "../index/column-index.js";
import type { Report } from "../report/report.js";
import type { TableData } from "../table/table-data.js";
import { isNamedAsId } from "./names.js";

export interface LinkedTable {
  name: string;
  report: Report;
  data: TableData;
  frame: Frame;
}

/** One end of a link. */
export interface Side {
  table: LinkedTable;
  columns: FrameColumn[];
}

/** Only columns of one family can match. Fractions, flags and opaque cells have none. */
export function familyOf(index: ColumnIndex): string | undefined {
  const { column, numbers, present } = index;
  if (present === 0 || column.kind === "Bool") return undefined;
  if (isTime(index)) return column.kind;
  return isStrCol(column) ? "text" : numbers?.decimals === 0 ? "whole" : undefined;
}

/** Text that is nearly all numbers is compared as text with other text, and else as numbers. */
export function comparable(column: FrameColumn, other: FrameColumn): ColumnIndex {
  return column.strays && isStrCol(other.raw.column) ? column.strays.text : column.usable;
}

/** A list of codes may have one row for "none", and a long key a few rows entered twice. */
const MOST_FAULTY_SHARE = 0.01;

function canBeKey({ raw, usable, role }: FrameColumn): boolean {
  const isExact = raw.distinct === raw.present && raw.missing <= 1;
  const faults = raw.present - raw.distinct + raw.missing;
  const isNear = role === "identifier" && faults <= MOST_FAULTY_SHARE * raw.present;
  return (isExact || isNear) && familyOf(usable) !== undefined;
}

/** A wide table can have thousands of measures that are unique by chance, and each would be tried against every column. */
const MOST_KEYS = 24;
const MOST_MEASURE_KEYS = 4;

export function keysOf(table: LinkedTable): { keys: Side[]; leftOut: number } {
  const { frame, report } = table;
  const named = (names: string[]): FrameColumn[] => frame.columns.filter(({ name }) => names.includes(name));
  const composites = report.findings.flatMap((finding) =>
    finding.kind === "key" && finding.columns.length > 1 && !finding.evidence.each ? [named(finding.columns)] : [],
  );
  const unique = frame.columns.filter(canBeKey).sort((a, b) => Number(isNamedAsId(b)) - Number(isNamedAsId(a)));
  const singles = [
    ...unique.filter((column) => !isMeasure(column)).slice(0, MOST_KEYS),
    ...unique.filter(isMeasure).slice(0, MOST_MEASURE_KEYS),
  ];
  const keys = [...singles.map((column) => [column]), ...composites].map((columns) => ({ table, columns }));
  return { keys, leftOut: unique.length - singles.length };
}

export const isUniqueColumn = ({ usable }: FrameColumn): boolean => usable.distinct === usable.present;
