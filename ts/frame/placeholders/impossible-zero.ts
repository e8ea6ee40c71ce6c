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

/** For every value that comes close to 0, this many zeros must be there. */
const ZEROS_PER_NEAR_VALUE = 20;

/** Zeros in one unbroken stretch of rows, as when an instrument fails. */
function isOutage({ sample: { values }, sorted }: ColumnIndex): boolean {
  const stretch = values.subarray(values.indexOf(0), values.lastIndexOf(0) + 1);
  return !sorted && stretch.length >= FEWEST_ZEROS && stretch.every((value) => value === 0);
}

/** A 0 that cannot be a reading, such as a blood pressure: the rest keep to one side and die out well before it. */
export function impossibleZero(index: ColumnIndex, numbers: NumberSummary): Level | undefined {
  const { zeros, finite, min, max, percentiles } = numbers;
  if (zeros < FEWEST_ZEROS || zeros > finite * MOST_ZERO_SHARE || index.distinct < FEWEST_VALUES) return undefined;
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
  if (!isApart || median < LEAST_DISTANCE * (quantile(0.75) - quantile(0.25))) return undefined;
  // Where some have a small basement or work a few hours, others have none.
  return nearZero * ZEROS_PER_NEAR_VALUE <= zeros || isOutage(index) ? zero : undefined;
}
