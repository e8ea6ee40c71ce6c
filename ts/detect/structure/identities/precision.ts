// How finely a column is written, and so how closely a formula for it can be expected to hold.
import type { FrameColumn } from "../../../frame/frame.js";
import { dayLength, isTime } from "../../../frame/time/step.js";
import type { NumberSummary } from "../../../index/column-index.js";
import { sumOf } from "../../stats/sum-of.js";
import type { Formula, Term } from "../recount/count-identities.js";

export type Tolerance = Pick<Formula, "tolerance" | "relativeTolerance">;

/** Stands for more decimal places than the index counts. */
const FULL_PRECISION = 10;
const LARGEST_UNIT = 1e10;
/** From this many places on, a column was computed, not measured. */
export const COMPUTED_PLACES = 5;

/** Relative errors: of a sum of short decimals, of doubles that were written out and read back, and of 32-bit floats. */
const DECIMAL_ERROR = 1e-13;
export const DOUBLE_ERROR = 1e-9;
const SINGLE_ERROR = 1e-5;

/** A formula is only an identity if the column varies this many times more than it may be off. */
const LEAST_SPREAD_IN_TOLERANCES = 20;
/** And each term has to move it by more than the tolerance. */
const LEAST_TERM_IN_TOLERANCES = 3;

const summaryOf = ({ usable }: FrameColumn): NumberSummary => usable.numbers as NumberSummary;

export const placesOf = (column: FrameColumn): number =>
  isTime(column.usable) ? 0 : (summaryOf(column).decimals ?? FULL_PRECISION);

/** About the standard deviation of the column's body, in days for a time. */
export function spreadOf(column: FrameColumn): number {
  const { percentiles, sd } = summaryOf(column);
  return ((percentiles[95] - percentiles[5]) / 3 || sd) / dayLength(column.usable);
}

/** The power of ten that the column is rounded to, or 0 if there is none. */
function unitOf(column: FrameColumn): number {
  const { decimals, lowest, highest } = summaryOf(column);
  if (decimals === undefined || isTime(column.usable)) return 0;
  if (decimals > 0) return Number(`1e-${decimals}`);
  const isGrid = (unit: number): boolean =>
    [lowest, highest].every(({ values }) => values.every((value) => value % unit === 0));
  let unit = 1;
  while (unit < LARGEST_UNIT && isGrid(10 * unit)) unit *= 10;
  return unit;
}

/** Whether the numbers are so large that the room for arithmetic could hide a slip in the computed column's last digit. */
export function hidesLastDigit(columns: readonly FrameColumn[], { terms, divisor }: Formula): boolean {
  const target = columns[columns.length - 1];
  if (divisor.length > 0 || isTime(target.usable) || placesOf(target) >= COMPUTED_PLACES) return false;
  const largest = columns.map(
    (column) => Math.max(-summaryOf(column).min, summaryOf(column).max) / dayLength(column.usable),
  );
  const sizes = terms.map(({ weight, factors }) => factors.reduce((size, at) => size * largest[at], Math.abs(weight)));
  return DECIMAL_ERROR * sumOf(sizes) >= Number(`1e-${placesOf(target)}`);
}

/**
 * Lists of tolerances, the tightest first: for arithmetic, for rounding to the `nearest` unit, and `loose` ones for
 * rounding down and for rounded inputs, which could hide a slip of one unit.
 */
export function tolerancesFor(columns: readonly FrameColumn[], { terms, divisor }: Pick<Formula, "terms" | "divisor">) {
  const target = columns[columns.length - 1];
  const isSum = divisor.length === 0 && terms.every(({ factors }) => factors.length <= 1);
  const inputs = isSum ? terms.filter(({ factors }) => factors.length === 1) : [];
  const each = (measure: (column: FrameColumn) => number) => (term: Term) =>
    Math.abs(term.weight) * measure(columns[term.factors[0]]);
  const widest = Math.min(
    spreadOf(target) / LEAST_SPREAD_IN_TOLERANCES,
    ...inputs.map(each(spreadOf)).map((effect) => effect / LEAST_TERM_IN_TOLERANCES),
  );
  const places = Math.max(...columns.map(placesOf));
  const relativeTolerance = places < COMPUTED_PLACES ? DECIMAL_ERROR : DOUBLE_ERROR;
  const within = (tolerances: number[]): Tolerance[] =>
    tolerances
      .filter((tolerance) => tolerance > 0 && tolerance <= widest && !isTime(target.usable))
      .map((tolerance) => ({ tolerance: Number(tolerance.toPrecision(3)), relativeTolerance }));
  const typicalSize = Math.abs(summaryOf(target).percentiles[50]) / dayLength(target.usable);
  const mayBeSingle = places >= COMPUTED_PLACES && SINGLE_ERROR * typicalSize <= widest;
  const unit = unitOf(target);
  const inherited = sumOf(inputs.map(each(unitOf)));
  return {
    arithmetic: [
      { tolerance: 0, relativeTolerance },
      ...(mayBeSingle ? [{ tolerance: 0, relativeTolerance: SINGLE_ERROR }] : []),
    ],
    nearest: within([unit / 2]),
    loose: within([unit, (unit + inherited) / 2].sort((a, b) => a - b)),
  };
}
