// A measure's digits, for the detectors that ask how its numbers were written down.

import { floatColumn, type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import type { NumberCol } from "../../column/typed-col.js";
import { significantDigits } from "../../frame/significant-digits.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { BarsChart } from "../chart.js";
import { sumOf } from "../stats/sum-of.js";

/** Rows by their digits. Zeros and infinities have none. */
export interface DigitTally {
  /** By the last three digits, of the values that are a whole number of units. */
  endings: Uint32Array;
  /** By the first digit other than 0. */
  leading: Uint32Array;
}

const tally = defineKernel<{ column: NumberColumn; weights: Uint32Array; unit: number }, DigitTally>("tally_digits");

/** Finer than this, a value is a float's own digits and not what someone wrote. */
const MOST_DIGITS = 9;
const MOST_VALUES_READ = 64;
/** This share of the values may be finer than the unit, as imputed means are. */
const MOST_FINER_SHARE = 1 / 32;

/** The power of ten in which nearly all of a column's values are written, whatever unit it was converted to since. */
export function unitOf({ sample: { values } }: ColumnIndex): number | undefined {
  const places: number[] = [];
  const stride = Math.ceil(values.length / MOST_VALUES_READ);
  for (let at = 0; at < values.length; at += stride) {
    if (!Number.isFinite(values[at]) || values[at] === 0) continue;
    const { digits, lastPlace } = significantDigits(values[at]);
    if (digits.length > MOST_DIGITS) return undefined;
    places.push(lastPlace);
  }
  places.sort((a, b) => a - b);
  return places.length > 0 ? Number(`1e${places[Math.floor(places.length * MOST_FINER_SHARE)]}`) : undefined;
}

export function tallyDigits({ levels, column }: ColumnIndex, unit: number, runner: Runner): Promise<DigitTally> {
  if (levels) return runner.run(tally, { column: floatColumn(levels.values), weights: levels.counts, unit });
  return runner.run(tally, { column: numberColumn(column as NumberCol), weights: new Uint32Array(0), unit });
}

export function lastDigits({ endings }: DigitTally): number[] {
  const counts = new Array<number>(10).fill(0);
  for (let ending = 0; ending < endings.length; ending++) counts[ending % 10] += endings[ending];
  return counts;
}

/** One bar for each digit, from `first` to 9. */
export const digitsChart = (counts: readonly number[], first: number, highlighted: number[]): BarsChart => ({
  type: "bars",
  y: { label: "share of values", scale: "share" },
  labels: counts.map((_, at) => String(first + at)),
  values: counts.map((count) => count / sumOf(counts)),
  highlighted,
});
