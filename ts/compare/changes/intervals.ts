// Finds the stretch of a number column whose share of the rows moved most: screened on the indexes, counted on all rows.
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { selectRows } from "../../index/select-rows.js";
import { awaitBoth, type Both, mapBoth } from "../both.js";
import type { ChangeContext } from "../change.js";
import { cumulativeOf } from "../cumulative.js";
import { effectBetween, effectOf, hasMoved, isBeyondChance, LEAST_EFFECT, type Share } from "../shares.js";

export type NumberIndex = ColumnIndex & { numbers: NumberSummary };

/** Both ends are included, unless `not` makes it everything else. */
export interface Interval {
  min: number;
  max: number;
  not?: boolean;
}

export interface CountedInterval extends Interval {
  shares: Both<Share>;
}

/** A shift shows below one of these quantiles, and a change of spread between one and its mirror. */
const CUTS = [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4];
/** Values that rows may have piled up on, or left. */
const TOP_VALUES = 3;
/** A sample's effect is known to about 0.03. */
const LEAST_SCREENED_EFFECT = LEAST_EFFECT - 0.05;
/** A narrower or a single-valued interval must do this much better than a plain cut, which is easier to read. */
const PLAINNESS = 1.15;

export async function countInterval(
  values: Both<ColumnIndex>,
  interval: Interval,
  { runner }: ChangeContext,
): Promise<CountedInterval> {
  const { min, max, not } = interval;
  const counted = mapBoth(values, async (index) => {
    const { count } = await selectRows([{ index, min, max }], runner, 0);
    return { count: not ? index.present - count : count, of: index.present };
  });
  return { ...interval, shares: await awaitBoth(counted) };
}

function candidatesFrom(index: NumberIndex, other: NumberIndex): Interval[] {
  // Rounding alone piles rows up on the coarser table's values.
  const isCoarser = (index.numbers.decimals ?? Infinity) < (other.numbers.decimals ?? Infinity);
  const quantile = (share: number): number => cumulativeOf(index).quantile(share);
  const cuts = [...CUTS, 0.5, ...CUTS.map((cut) => 1 - cut)];
  return [
    ...cuts.map((cut) => ({ min: -Infinity, max: quantile(cut) })),
    ...CUTS.map((cut) => ({ min: quantile(cut), max: quantile(1 - cut) })),
    ...Array.from(index.top.values.subarray(0, isCoarser ? 0 : TOP_VALUES), (value) => ({ min: value, max: value })),
  ].filter(({ max }) => Number.isFinite(max));
}

export async function mostMovedInterval(
  values: Both<NumberIndex>,
  context: ChangeContext,
): Promise<CountedInterval | undefined> {
  const candidates = [...candidatesFrom(values.before, values.after), ...candidatesFrom(values.after, values.before)];
  // The two tables' cuts nearly coincide where nothing changed, and so count once.
  const tried = (context.tried * candidates.length) / 2;
  const screened = candidates.flatMap((interval) => {
    const estimates = mapBoth(values, (index) => cumulativeOf(index).between(interval.min, interval.max));
    if (effectBetween(estimates.before, estimates.after) < LEAST_SCREENED_EFFECT) return [];
    const shares = mapBoth(values, ({ present }, side) => ({
      count: Math.round(estimates[side] * present),
      of: present,
    }));
    const merit = effectOf(shares) * (interval.min === -Infinity ? PLAINNESS : 1);
    return isBeyondChance(shares, tried) ? [{ interval, merit }] : [];
  });
  for (const { interval } of screened.sort((a, b) => b.merit - a.merit).slice(0, 3)) {
    const counted = await countInterval(values, interval, context);
    if (hasMoved(counted.shares, tried)) return counted;
  }
  return undefined;
}
