// The gamma function and its incomplete kin, as logarithms: the tails that matter here are far below the least double.
import { exp, log, log1p } from "./logarithm.js";

const HALF_LOG_TWO_PI = 0.9189385332046728;

/** From here up, five terms of Stirling's series give a double. */
const STIRLING_FROM = 16;

const PRECISION = 1e-15;

/** The expansions need about the square root of their largest argument. */
const MOST_TERMS = 100_000;

/** For positive values. */
export function logGamma(value: number): number {
  let shifted = value;
  let product = 1;
  while (shifted < STIRLING_FROM) product *= shifted++;
  const square = 1 / (shifted * shifted);
  const series = 1 / 12 - square * (1 / 360 - square * (1 / 1260 - square * (1 / 1680 - square / 1188)));
  return (shifted - 0.5) * log(shifted) - shifted + HALF_LOG_TWO_PI + series / shifted - log(product);
}

export const logChoose = (total: number, chosen: number): number =>
  logGamma(total + 1) - logGamma(chosen + 1) - logGamma(total - chosen + 1);

/** `start + a(1) / (b(1) + a(2) / (b(2) + …))`, by Lentz's method. */
function continuedFraction(start: number, a: (term: number) => number, b: (term: number) => number): number {
  const nonZero = (value: number): number => value || 1e-300;
  let value = nonZero(start);
  let upper = value;
  let lower = 0;
  for (let term = 1; term < MOST_TERMS; term++) {
    lower = 1 / nonZero(b(term) + a(term) * lower);
    upper = nonZero(b(term) + a(term) / upper);
    value *= upper * lower;
    if (!(Math.abs(upper * lower - 1) > PRECISION)) break;
  }
  return value;
}

const logComplement = (logShare: number): number => log1p(-Math.min(1, exp(logShare)));

/** The logarithms of the regularised incomplete gamma functions, P (`lower`) and Q (`upper`). */
export function logIncompleteGamma(shape: number, limit: number): { lower: number; upper: number } {
  if (limit <= 0) return { lower: -Infinity, upper: 0 };
  if (limit === Infinity) return { lower: 0, upper: -Infinity };
  const front = shape * log(limit) - limit - logGamma(shape);
  if (limit >= shape + 1) {
    const denominator = (term: number): number => limit + 2 * term + 1 - shape;
    const upper = front - log(continuedFraction(denominator(0), (term) => term * (shape - term), denominator));
    return { lower: logComplement(upper), upper };
  }
  let sum = 0;
  for (let term = 1, addend = 1 / shape; addend > sum * PRECISION; addend *= limit / (shape + term++)) sum += addend;
  const lower = front + log(sum);
  return { lower, upper: logComplement(lower) };
}

/** The logarithm of the regularised incomplete beta function. */
export function logIncompleteBeta(limit: number, a: number, b: number): number {
  if (limit <= 0) return -Infinity;
  if (limit >= 1) return 0;
  return limit <= (a + 1) / (a + b + 2)
    ? logBetaBelowMean(limit, a, b)
    : logComplement(logBetaBelowMean(1 - limit, b, a));
}

function logBetaBelowMean(limit: number, a: number, b: number): number {
  const numerator = (term: number): number => {
    const half = term >> 1;
    return (limit * (term & 1 ? -(a + half) * (a + b + half) : half * (b - half))) / ((a + term - 1) * (a + term));
  };
  const front = a * log(limit) + b * log1p(-limit) + logGamma(a + b) - logGamma(a) - logGamma(b);
  return front - log(a * continuedFraction(1, numerator, () => 1));
}
