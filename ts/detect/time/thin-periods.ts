// Periods that have far fewer rows or entities than the like periods about them.
import type { Step } from "../../frame/time/step.js";
import { sampleRows } from "../../index/sample-rows.js";

/** Counts per period, and each period's start followed by the last one's end. */
export interface Tally {
  step?: Step;
  edges: ArrayLike<number>;
  counts: Uint32Array;
}

export interface ThinPeriod {
  period: number;
  /** The median count of its like neighbours, on the emptier side. */
  usual: number;
}

const MOST_FULLNESS = 0.5;
const FEWEST_PERIODS = 4;
const FEWEST_LACKING = 4;
const NEIGHBOURS = 5;
/** In standard deviations of the root of a count. */
const LEAST_DEPTH = 5;
/** That standard deviation, for rows that arrive at random. */
export const ARRIVAL_NOISE = 0.5;
/** More thin periods than this share are a pattern, not a fault. */
const MOST_PARTIAL_SHARE = 0.05;
const MOST_MOVES = 512;

const median = (values: number[]): number => new Float64Array(values).sort()[(values.length - 1) >> 1];

/** A day is compared with the same weekday, and an hour with the same hour. */
function lagOf({ step, counts }: Tally): number {
  const isEveryDay = step?.unit === "day" && step.size === 1 && !step.weekdays;
  const lag = isEveryDay ? 7 : step?.unit === "hour" ? 24 / step.size : 1;
  return Number.isInteger(lag) && counts.length >= 3 * lag ? lag : 1;
}

/** How far the root of a count usually moves from one like period to the next. */
function usualMove(counts: Uint32Array, lag: number): number {
  const moves = [0];
  for (const at of sampleRows(counts.length - lag, MOST_MOVES)) {
    if (counts[at] > 0) moves.push(Math.abs(Math.sqrt(counts[at + lag]) - Math.sqrt(counts[at])));
  }
  return median(moves);
}

/** The largest count among the like periods on both sides, up to `reach` of them away. */
function fullestNear(counts: Uint32Array, period: number, lag: number, reach: number): number {
  let fullest = 0;
  for (let at = period - reach * lag; at <= period + reach * lag; at += lag) {
    if (at >= 0 && at < counts.length) fullest = Math.max(fullest, counts[at]);
  }
  return fullest;
}

/** Undefined where neither side has two like periods with rows. */
function usualAt(counts: Uint32Array, period: number, lag: number): number | undefined {
  const beside = (stride: number): number[] =>
    Array.from({ length: NEIGHBOURS }, (_, away) => counts[period + (away + 1) * stride]).filter((count) => count > 0);
  const sides = [beside(-lag), beside(lag)].filter((side) => side.length > 1);
  return sides.length > 0 ? Math.min(...sides.map(median)) : undefined;
}

const isFarBelow = (count: number, usual: number, noise: number): boolean =>
  count <= MOST_FULLNESS * usual &&
  usual - count >= FEWEST_LACKING &&
  Math.sqrt(usual) - Math.sqrt(count) >= LEAST_DEPTH * noise;

/** Emptiest first. An empty period is a gap instead. */
export function thinPeriods(tally: Tally, leastNoise: number): ThinPeriod[] {
  const { counts } = tally;
  if (counts.length < FEWEST_PERIODS) return [];
  const lag = lagOf(tally);
  const thin: ThinPeriod[] = [];
  let noise: number | undefined;
  for (let period = 0; period < counts.length; period++) {
    const count = counts[period];
    if (count === 0 || count > MOST_FULLNESS * fullestNear(counts, period, lag, 2)) continue;
    // No median exceeds the fullest neighbour, so this spares nearly every period the sorting.
    if (!isFarBelow(count, fullestNear(counts, period, lag, NEIGHBOURS), leastNoise)) continue;
    noise ??= Math.max(leastNoise, usualMove(counts, lag));
    const usual = usualAt(counts, period, lag);
    if (usual !== undefined && isFarBelow(count, usual, noise)) thin.push({ period, usual });
  }
  if (thin.length > Math.max(2, MOST_PARTIAL_SHARE * counts.length)) return [];
  return thin.sort((a, b) => counts[a.period] / a.usual - counts[b.period] / b.usual || a.period - b.period);
}
