// Whether a gap cuts a few values off from the rest. A heavy tail has wide gaps too, so a gap must be wider than that
// tail's own gaps predict. One that is wide on the log scale as well needs less proof.
import { log, log1p } from "../stats/logarithm.js";

/** One end of a column, or of a group in it, turned so that farther is larger. */
export interface Tail {
  /** Descending, the extreme first. */
  values: ArrayLike<number>;
  counts: ArrayLike<number>;
  /** All the finite rows. */
  rows: number;
  median: number;
  /** The distance at which a linear scale gives way to a logarithmic one. */
  scale: number;
  /** Between the quartiles. */
  spread: number;
}

/** Beyond these shares, or 3 rows, the far values are a population of their own. */
const MOST_FAR_SHARE = 0.01;
const MOST_FAR_SHARE_OF_FEW = 0.2;
const FEW = 3;
/** The gap, as a multiple of the distance from the median to the last ordinary value. */
const LEAST_GAP = 1.35;
/** A small sample reaches less far by chance, so its gap must be wider by this many rows' worth. */
const SMALL_SAMPLE_ROWS = 20;
/** A tail's weight is judged on its last rows, since most real tails thin out faster than they begin to. */
const FEWEST_TAIL_ROWS = 15;
const MOST_TAIL_ROWS = 30;
/** ln of 1 in 1,000. Most tails are lighter than a power law, and so even less likely to leave the gap. */
const LOG_CHANCE = -6.9;
/** ln of 1 in 300, which is enough for a gap that is also wide on the log scale. */
const LOG_CHANCE_IF_FAR_IN_LOGS = -5.7;
/** A value this many times as far out as the next is worth a look, even if a heavy tail could have put it there. */
const PLAIN_LEAP = 3.3;
/** In spreads. Even Student's tails with 3 degrees of freedom reach this far in only one row in 200,000. */
const BEYOND_ANY_TAIL = 50;
/** A heavy tail goes on spreading out: its last three values lie within this ratio about one time in five. */
const BUNCH_RATIO = 1.5;
const LOG_CHANCE_OF_BUNCH = -1.6;

/** The log scale of positive values starts at 0, so on it the distance that counts is the median's own. */
export const scaleOf = (median: number, spread: number): number =>
  Math.max(spread, Math.min(Math.abs(median), 4 * spread));

const isBunched = ({ values, median }: Tail, cut: number, farRows: number): boolean =>
  farRows >= FEW && values[0] - median <= BUNCH_RATIO * (values[cut - 1] - median);

/**
 * The chance, as a logarithm, that a power-law tail leaves such a gap. In one, the steps between the logarithms of
 * neighbouring values, each times its rank, are independent and exponential (Rényi), and their mean is Hill's estimate.
 * It is undefined where the tail has too few rows to tell.
 */
function logChanceOfGap(tail: Tail, cut: number, farRows: number): number | undefined {
  const { values, counts, median, rows, spread } = tail;
  const wanted = Math.min(MOST_TAIL_ROWS, Math.max(FEWEST_TAIL_ROWS, rows / 10));
  let [rank, steps] = [farRows, 0];
  const step = (at: number): number => rank * log((values[at] - median + spread) / (values[at + 1] - median + spread));
  const gap = step(cut - 1);
  for (let at = cut; values[at + 1] >= median && rank - farRows < wanted; at++) {
    rank += counts[at];
    steps += step(at);
  }
  const tailRows = rank - farRows;
  if (tailRows < FEWEST_TAIL_ROWS || rank > rows / 3) return undefined;
  return -tailRows * log1p(gap / steps) + (isBunched(tail, cut, farRows) ? LOG_CHANCE_OF_BUNCH : 0);
}

export const mostFarRows = (rows: number): number =>
  Math.max(rows * MOST_FAR_SHARE, Math.min(FEW, rows * MOST_FAR_SHARE_OF_FEW));

/** Whether any gap could be wide enough, between two distances from the median. It spares most columns the search. */
export const leavesRoomForGap = (outer: number, inner: number): boolean => outer >= (1 + LEAST_GAP) * inner;

/**
 * How many values at the start of a tail lie far from the rest; 0 if none do. `strictness` widens the gap that is
 * asked for, where many tails are tried.
 */
export function farValues(tail: Tail, strictness = 1): number {
  const { values, counts, rows, median, scale, spread } = tail;
  const mostRows = mostFarRows(rows);
  const caution = strictness * (1 + SMALL_SAMPLE_ROWS / rows);
  let [far, farRows] = [0, 0];
  for (let cut = 1; cut < values.length; cut++) {
    farRows += counts[cut - 1];
    if (farRows > mostRows) break;
    const [outer, inner] = [values[cut - 1] - median, Math.max(0, values[cut] - median)];
    // Where the rest ends at its median, as under a cap, its scale stands in for its reach.
    const reach = Math.max(inner, scale / 4);
    if (!(outer - inner >= LEAST_GAP * caution * reach)) continue;
    const logGap = log1p(outer / scale) - log1p(inner / scale);
    const isFarInLogs = logGap >= Math.sqrt(caution) * log1p(reach / scale);
    const logChance = inner > 0 ? logChanceOfGap(tail, cut, farRows) : undefined;
    const isRare = logChance !== undefined && logChance <= LOG_CHANCE * Math.sqrt(strictness);
    const fitsTail = logChance !== undefined && logChance > LOG_CHANCE_IF_FAR_IN_LOGS * Math.sqrt(strictness);
    const isLeap = outer >= PLAIN_LEAP * Math.sqrt(caution) * reach;
    const isBeyondTails = outer >= BEYOND_ANY_TAIL * spread;
    // Even a tail as heavy as 1 / x leaves a bunch behind such a leap in only one column in 200.
    const isIsland = isLeap && isBeyondTails && isBunched(tail, cut, farRows);
    if (isRare || isIsland || (isFarInLogs && (!fitsTail || isLeap || isBeyondTails))) far = cut;
  }
  return far;
}
