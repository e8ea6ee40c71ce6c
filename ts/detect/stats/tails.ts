// How likely chance alone is to give a result at least this extreme. Each is a natural logarithm, so none underflows.
import { logChoose, logIncompleteBeta, logIncompleteGamma } from "./gamma.js";
import { exp, log, log1p } from "./logarithm.js";

export const logChiSquaredTail = (statistic: number, degrees: number): number =>
  logIncompleteGamma(degrees / 2, statistic / 2).upper;

/** One-sided: P(Z >= z). */
export function logNormalTail(z: number): number {
  const beyond = logChiSquaredTail(z * z, 1) - Math.LN2;
  return z >= 0 ? beyond : log1p(-exp(beyond));
}

/** That a fit with `terms` terms and `degrees` residual degrees of freedom explains this share of the variance. */
export const logExplainedTail = (share: number, terms: number, degrees: number): number =>
  terms > 0 && degrees > 0 ? logIncompleteBeta(1 - share, degrees / 2, terms / 2) : 0;

/** Two-sided. */
export const logCorrelationTail = (correlation: number, rows: number): number =>
  logExplainedTail(correlation * correlation, 1, rows - 2);

/** P(at least `count` successes). For "at most", pass `trials - count` and `1 - chance`. */
export function logBinomialTail(count: number, trials: number, chance: number): number {
  if (count <= 0) return 0;
  return count > trials ? -Infinity : logIncompleteBeta(chance, count, trials - count + 1);
}

/** P(at least `count` events). */
export const logPoissonTail = (count: number, expected: number): number =>
  count <= 0 ? 0 : logIncompleteGamma(count, expected).lower;

/**
 * Fisher's exact test: that two random sets of `first` and `second` rows, out of `rows`, share at least `both`.
 * For "at most", pass `first - both` and `rows - second`.
 */
export function logOverlapTail(both: number, first: number, second: number, rows: number): number {
  if (both <= Math.max(0, first + second - rows)) return 0;
  if (both > Math.min(first, second)) return -Infinity;
  // The terms below shrink only from the mean upwards.
  if (both * rows < first * second) return log1p(-exp(logOverlapTail(first - both + 1, first, rows - second, rows)));
  let sum = 0;
  for (let shared = both, term = 1; term > sum * Number.EPSILON; shared++) {
    sum += term;
    term *= ((first - shared) * (second - shared)) / ((shared + 1) * (rows - first - second + shared + 1));
  }
  return logChoose(first, both) + logChoose(rows - first, second - both) - logChoose(rows, second) + log(sum);
}

/** Each kind's share of false findings per table. Some twenty kinds together then stay well under 1 table in 20. */
const FALSE_ALARM_RATE = 0.001;

/** Whether a result stands after correcting for every candidate that was tried. */
export const beatsChance = (logTail: number, tried: number): boolean =>
  logTail + log(Math.max(1, tried)) < log(FALSE_ALARM_RATE);
