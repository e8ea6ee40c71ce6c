import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { endsOf, type Level, rowsIn } from "../ends.js";

const FEWEST_ZEROS = 3;
/** Where more are zero, zero is a state of its own: no balance, no rain, no overtime. */
const MOST_ZERO_SHARE = 0.1;
const FEWEST_VALUES = 15;
/** The median's distance from 0, in interquartile ranges. Amounts that can be 0 spread more widely than this. */
const LEAST_DISTANCE = 1.9;
/** The gap above 0, in the usual distances between values. A count goes on with 1. */
const LEAST_GAP = 4;

/** A 0 that cannot be a reading, such as a blood pressure: the rest keep to one side and die out well before it. */
export function impossibleZero({ distinct }: ColumnIndex, numbers: NumberSummary): Level | undefined {
  const { zeros, finite, min, max, percentiles } = numbers;
  if (zeros < FEWEST_ZEROS || zeros > finite * MOST_ZERO_SHARE || distinct < FEWEST_VALUES) return undefined;
  if (min !== 0 && max !== 0) return undefined;
  const [zero, ...rest] = endsOf(numbers)[min === 0 ? 0 : 1];
  const quantile = (share: number): number => {
    const percent = Math.round((100 * (zeros + share * (finite - zeros))) / finite);
    return Math.abs(percentiles[min === 0 ? percent : 100 - percent]);
  };
  const median = quantile(0.5);
  const spacing = Math.abs(rest[10].value - rest[0].value) / 10;
  const nearZero = rowsIn(rest.filter(({ value }) => Math.abs(value) <= median / 4));
  const isApart = Math.abs(rest[0].value) >= LEAST_GAP * spacing && nearZero < Math.min(zeros, rest.length);
  return isApart && median >= LEAST_DISTANCE * (quantile(0.75) - quantile(0.25)) ? zero : undefined;
}
