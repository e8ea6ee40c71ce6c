// In a table too wide to fit whole, picks the columns to fit: those whose projections look like an affine pair, or
// like a sum or a product of two others.
import type { FrameColumn } from "../../../frame/frame.js";
import { sampleRows } from "../../../index/sample-rows.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { log } from "../../stats/logarithm.js";

const findSums = defineKernel<{ first: Float64Array; second: Float64Array; limit: number }, Uint16Array>("find_sums");

/** Enough rows that small whole numbers seldom add up by chance, and few enough that most are all good. */
const PROJECTED_ROWS = 8;
/** Each round has rows of its own, in case one of them is bad. */
const ROUNDS = 2;
const CONSIDERED_ROWS = 64;
const MOST_SUMS = 64;
const MOST_COLUMNS = 65_536;
const FEWEST_VALUES = 8;
const SAME_RATIO = 1e-10;

/** Roots of primes: no small whole multiples of them cancel. */
const DIRECTIONS = [
  [2, 3, 5, 7, 11, 13, 17],
  [47, 19, 43, 23, 41, 29, 37],
].map((primes) => primes.map(Math.sqrt));

/** Differences from the first row, so that a constant term drops out. */
function projections(
  columns: readonly FrameColumn[],
  rows: number[],
  scale: (value: number) => number,
): Float64Array[] {
  const projected = DIRECTIONS.map(() => new Float64Array(columns.length));
  columns.forEach(({ usable: { sample } }, at) => {
    const origin = scale(sample.values[rows[0]]);
    for (let step = 1; step < rows.length; step++) {
      const change = scale(sample.values[rows[step]]) - origin;
      projected[0][at] += DIRECTIONS[0][step - 1] * change;
      projected[1][at] += DIRECTIONS[1][step - 1] * change;
    }
  });
  return projected;
}

/** Columns that are multiples of each other have the same ratio of their two projections. */
function proportional([first, second]: Float64Array[]): number[] {
  const ratios = first.map((value, at) => second[at] / value);
  const order = [...ratios.keys()].filter((at) => Number.isFinite(ratios[at])).sort((a, b) => ratios[a] - ratios[b]);
  const isNear = (a: number, b: number): boolean => Math.abs(ratios[a] - ratios[b]) <= SAME_RATIO * Math.abs(ratios[a]);
  return order.filter((at, rank) => isNear(at, order[rank - 1]) || isNear(at, order[rank + 1]));
}

function mostCompleteRows(columns: readonly FrameColumn[]): number[] {
  const incomplete = columns.filter(({ usable }) => usable.missing > 0);
  const rows = Array.from(sampleRows(columns[0].usable.sample.codes.length, CONSIDERED_ROWS));
  const missing = new Map(
    rows.map((row) => [row, incomplete.filter(({ usable }) => !usable.sample.codes[row]).length]),
  );
  return rows.sort((a, b) => (missing.get(a) as number) - (missing.get(b) as number));
}

export async function suspects(all: readonly FrameColumn[], runner: Runner): Promise<Set<FrameColumn>> {
  const columns = all.filter(({ usable }) => usable.distinct >= FEWEST_VALUES).slice(0, MOST_COLUMNS);
  if (columns.length === 0) return new Set();
  const rows = mostCompleteRows(columns);
  const searches: { first: Float64Array; second: Float64Array }[] = [];
  for (const scale of [(value: number) => value, (value: number) => log(Math.abs(value))]) {
    for (let round = 0; round < ROUNDS; round++) {
      const own = rows.filter((_, rank) => rank % ROUNDS === round).slice(0, PROJECTED_ROWS);
      const [first, second] = projections(columns, own, scale);
      searches.push({ first, second });
      await runner.pause();
    }
  }
  const found = searches.map(async ({ first, second }) => [
    ...(await runner.run(findSums, { first, second, limit: MOST_SUMS })),
    ...proportional([first, second]),
  ]);
  return new Set((await Promise.all(found)).flat().map((at) => columns[at]));
}
