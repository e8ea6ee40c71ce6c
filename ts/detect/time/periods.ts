// Calendar periods as edges on a time column's own scale.
import type { Codes } from "../../column/chunk.js";
import { type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import type { NumberCol } from "../../column/typed-col.js";
import { A_MONDAY, firstDayOf, modulo, monthOf } from "../../frame/time/calendar.js";
import { dayLength, type Step, widthOf } from "../../frame/time/step.js";
import type { Span } from "../../frame/time/time-axis.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";

export interface Binned {
  /** Each row's period from 1, or 0 where it has none. */
  periods: Codes;
  counts: Uint32Array;
  firstRows: Uint32Array;
}

/** Period `i` holds `edges[i] <= time < edges[i + 1]`. */
export const binPeriods = defineKernel<{ times: NumberColumn; edges: Float64Array }, Binned>("bin_periods");

export const numbersOf = ({ column }: ColumnIndex): NumberColumn => numberColumn(column as NumberCol);

/** Give or take one. */
export const periodCount = (step: Step, { from, to }: Span, index: ColumnIndex): number =>
  (to - from) / widthOf(step, index) + 1;

/**
 * The start of every period that the span touches, and the end of the last. Weeks start on Monday. Periods of several
 * units keep to the calendar's round numbers, or with `fromFirstUnit` start in the unit in which the span does.
 */
export function edgesOf(step: Step, { from, to }: Span, index: ColumnIndex, fromFirstUnit = false): Float64Array {
  const day = dayLength(index);
  if (step.unit === "month" || step.unit === "year") {
    const unitMonths = step.unit === "year" ? 12 : 1;
    const months = step.size * unitMonths;
    const [firstMonth, lastMonth] = [from, to].map((time) => monthOf(Math.floor(time / day)));
    const start = firstMonth - modulo(firstMonth, fromFirstUnit ? unitMonths : months);
    const count = Math.floor((lastMonth - start) / months) + 1;
    return new Float64Array(count + 1).map((_, position) => firstDayOf(start + position * months) * day);
  }
  const width = widthOf(step, index);
  // Fractional numbers sit in the middle of their periods, where rounding cannot move them out.
  const numberOrigin = Number.isInteger(width) ? from : from - width / 2;
  let origin = step.unit === "number" ? numberOrigin : step.unit === "week" ? A_MONDAY * day : 0;
  if (fromFirstUnit) origin = from - modulo(from - origin, width / step.size);
  const [first, last] = [from, to].map((time) => Math.floor((time - origin) / width));
  return evenEdges(origin, width, first, last + 1);
}

function evenEdges(origin: number, width: number, first: number, last: number): Float64Array {
  const edges = new Float64Array(last - first + 1);
  for (let position = 0; position < edges.length; position++) edges[position] = origin + (first + position) * width;
  return edges;
}
