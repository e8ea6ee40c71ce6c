// What the searches among numbers and among dates share.
import { cellAt } from "../../column/cell.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { type Level, levelAt } from "../ends.js";
import type { Placeholder } from "../frame.js";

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
const FEWEST_ORDINARY = 20;

/** Suspect values that are not at an end, but are far commoner than every value that is not suspect. */
export function suspectSpikes({ top }: ColumnIndex, isSuspect: (value: number) => boolean): Level[] {
  if (top.counts[0] < FEWEST_SPIKE_ROWS || !isSuspect(top.values[0])) return [];
  const levels = Array.from(top.counts, (_, at) => levelAt(top, at));
  const suspects = leading(levels, isSuspect);
  const hasManyValues = levels.length - suspects > FEWEST_ORDINARY;
  return hasManyValues
    ? levels.slice(0, suspects).filter(({ count }) => count >= levels[suspects].count * SPIKE_HEIGHT)
    : [];
}

export const commonestFirst = (a: Placeholder, b: Placeholder): number => b.count - a.count;
