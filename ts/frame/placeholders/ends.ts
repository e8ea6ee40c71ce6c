// A column seen from one end, so that one search serves both.
import { cellAt } from "../../column/cell.js";
import type { ColumnIndex, Levels, NumberSummary } from "../../index/column-index.js";
import type { Placeholder } from "../frame.js";

export interface Level {
  value: number;
  count: number;
  firstRow: number;
}

export const levelAt = ({ values, counts, firstRows }: Levels, at: number): Level => ({
  value: values[at],
  count: counts[at],
  firstRow: firstRows[at],
});

/** Up to `most` distinct values from each end, the extreme one first: the low end, then the high one. */
export function endsOf({ lowest, highest }: NumberSummary, most = Infinity): [Level[], Level[]] {
  const last = highest.values.length - 1;
  const length = Math.min(most, last + 1);
  const [low, high]: Level[][] = [[], []];
  for (let at = 0; at < length; at++) {
    low.push(levelAt(lowest, at));
    high.push(levelAt(highest, last - at));
  }
  return [low, high];
}

export const rowsIn = (counted: readonly { count: number }[]): number =>
  counted.reduce((rows, { count }) => rows + count, 0);

/** How many values at the start of an end pass a test. */
export function leading(end: readonly Level[], passes: (value: number) => boolean): number {
  const first = end.findIndex(({ value }) => !passes(value));
  return first < 0 ? end.length : first;
}

export const placeholderOf = ({ column }: ColumnIndex, { value, count, firstRow }: Level): Placeholder => ({
  value: cellAt(column, firstRow),
  count,
  firstRow,
  masked: value,
});

/** A value inside the range stands out when it is this many times as common as any ordinary one. */
const SPIKE_HEIGHT = 5;
const FEWEST_SPIKE_ROWS = 5;

/** Suspect values that are not at an end, but are far commoner than every value that is not suspect. */
export function suspectSpikes({ top }: ColumnIndex, isSuspect: (value: number) => boolean): Level[] {
  if (top.counts[0] < FEWEST_SPIKE_ROWS || !isSuspect(top.values[0])) return [];
  const levels = Array.from(top.counts, (_, at) => levelAt(top, at));
  const suspects = leading(levels, isSuspect);
  const hasManyValues = levels.length - suspects > 20;
  return hasManyValues
    ? levels.slice(0, suspects).filter(({ count }) => count >= levels[suspects].count * SPIKE_HEIGHT)
    : [];
}
