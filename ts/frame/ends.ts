// A column seen from one end, so that one search serves both.
import type { Levels, NumberSummary } from "../index/column-index.js";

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
