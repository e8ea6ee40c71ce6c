import type { Cell } from "../../column/cell.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import { showNumber, showStatistic } from "../../detect/wording.js";
import { type Both, mapBoth } from "../both.js";
import { defineChange } from "../change.js";
import { cumulativeOf } from "../cumulative.js";
import type { NumberIndex } from "./intervals.js";

export interface ScaleChangeEvidence {
  /** What takes the first table's distribution to the second's. */
  factor: number;
  mean: Both<Cell>;
}

/** Growth or a season can double or triple a measure, and seldom does more. */
const LEAST_UNIT_FACTOR = 5;

export const isLikeNewUnit = (factor: number): boolean =>
  factor >= LEAST_UNIT_FACTOR || factor <= 1 / LEAST_UNIT_FACTOR;

/** The values are a multiple of what they were, as after a change of unit. */
export const scaleChange = defineChange<"scale-change", ScaleChangeEvidence>({
  id: "scale-change",
  cellFields: ["before", "after"],
  claim({ columns: [name], evidence: { factor, mean } }) {
    const by =
      Math.abs(factor) < 1 ? `divided by about ${showNumber(1 / factor)}` : `multiplied by about ${showNumber(factor)}`;
    const change =
      factor === -1 ? "has changed sign" : `is ${by}${isLikeNewUnit(factor) ? ", as after a change of unit" : ""}`;
    return `${name} ${change}: its mean went from ${showStatistic(mean.before)} to ${showStatistic(mean.after)}.`;
  },
});

/** A smaller factor is hard to tell from a shift. */
const LEAST_FACTOR = 1.5;
/** The rescaled quantiles may miss by this share of their spread, and by what so few rows leave to chance. */
const MOST_MISFIT = 0.15;
const CHANCE_MISFIT = 3;
const MOST_CHANCE_MISFIT = 0.6;
const STEPS = 20;

/** Zeros stay zeros in any unit, and so are left out. */
function quantilesOf(index: NumberIndex): number[] {
  const cumulative = cumulativeOf(index);
  const [negative, zero] = [cumulative.below(0), cumulative.between(0, 0)];
  return Array.from({ length: STEPS - 1 }, (_, step) => {
    const share = ((step + 1) / STEPS) * (1 - zero);
    return cumulative.quantile(share < negative ? share : share + zero);
  });
}

/** A power of ten, or a whole number, where the estimate is within `slack` of one. */
function rounded(factor: number, slack: number): number {
  if (factor < 1) return 1 / rounded(1 / factor, slack);
  const power = Number(`1e${(factor * 3).toExponential().split("e")[1]}`);
  return (
    [power, Math.round(factor)].find((round) => Math.abs(factor / round - 1) <= slack) ?? Number(factor.toPrecision(3))
  );
}

/** The factor that takes one distribution to the other, if one does. */
export function scaleFactor(values: Both<NumberIndex>): number | undefined {
  const { before, after } = mapBoth(values, quantilesOf);
  const size = sumOf(after.map(Math.abs)) / sumOf(before.map(Math.abs));
  if (!(size > 0 && size < Infinity)) return undefined;
  const middle = after[STEPS / 2 - 1];
  const spread = sumOf(after.map((value) => Math.abs(value - middle)));
  const fewest = mapBoth(values, ({ numbers }) => numbers.finite - numbers.zeros);
  const noise = Math.sqrt(1 / fewest.before + 1 / fewest.after);
  const allowed = spread * Math.min(MOST_CHANCE_MISFIT, MOST_MISFIT + CHANCE_MISFIT * noise);
  const fits = (from: number[], factor: number): boolean =>
    sumOf(from.map((value, step) => Math.abs(value * factor - after[step]))) < allowed;
  const factor = rounded(size, Math.min(0.2, 0.02 + 2 * noise * (spread / sumOf(after.map(Math.abs)))));
  const isResized = size >= LEAST_FACTOR || size <= 1 / LEAST_FACTOR;
  const zeros = mapBoth(values, (index) => cumulativeOf(index).between(0, 0));
  if (Math.abs(zeros.before - zeros.after) > MOST_MISFIT + noise) return undefined;
  if (isResized && fits(before, size)) return factor;
  return fits(before.toReversed(), -size) && before[0] * before[STEPS - 2] > 0 ? -factor : undefined;
}
