// A test of one column as plain data, which can be said in words and applied to the table again.
import { type Cell, cellAt } from "../../../column/cell.js";
import { isTime } from "../../../frame/time/step.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import type { RowCondition } from "../../../index/select-rows.js";
import { labelOf, showCell, showList, showStatistic } from "../../wording.js";
import { numberOfCell } from "../number-of-cell.js";

/** One of the three. A bound is included, and no missing row is within one. */
export interface Condition {
  /** null stands for missing. */
  values?: Cell[];
  atLeast?: Cell;
  atMost?: Cell;
}

const MOST_SHOWN_VALUES = 4;
const ISO_DATE = /^\d{4}-\d\d-/;
const BOUND_DIGITS = 10;

export function rowCondition({ values, atLeast, atMost }: Condition, index: ColumnIndex): RowCondition {
  if (!values) {
    const bound = (cell: Cell | undefined, open: number): number =>
      cell === undefined ? open : numberOfCell(cell, index.column);
    return { index, min: bound(atLeast, -Infinity), max: bound(atMost, Infinity) };
  }
  const firstRows = values.some((value) => value !== null) ? (index.levels?.firstRows ?? []) : [];
  // Writing a time as a cell is slow, so only the levels near a listed one are written.
  const times = isTime(index) && values.map((value) => numberOfCell(value, index.column));
  const isNear = (at: number): boolean =>
    !times || times.some((time) => Math.abs(time - (index.levels?.values[at] ?? 0)) <= 1);
  const isListed = (row: number, at: number): boolean => isNear(at) && values.includes(cellAt(index.column, row));
  const codes = Array.from(firstRows).flatMap((row, at) => (isListed(row, at) ? [at + 1] : []));
  return { index, codes: values.includes(null) ? [0, ...codes] : codes };
}

export function conditionText(name: string, { values, atLeast, atMost }: Condition): string {
  if (values) return `${name} is ${showList(values.map(showCell), MOST_SHOWN_VALUES, "or")}`;
  const [bound, isUpper] = [atLeast ?? atMost ?? null, atLeast === undefined];
  if (ISO_DATE.test(String(bound))) return `${name} is ${labelOf(bound)} or ${isUpper ? "earlier" : "later"}`;
  const shown = Number.isInteger(bound) ? labelOf(bound) : showStatistic(bound, BOUND_DIGITS);
  return `${name} is at ${isUpper ? "most" : "least"} ${shown}`;
}
