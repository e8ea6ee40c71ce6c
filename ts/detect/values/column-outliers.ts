// Values that lie far from the rest of their column. The index's ends and percentiles are all that this reads.

import { endsOf, type Level, rowsIn } from "../../frame/ends.js";
import type { Frame, FrameColumn } from "../../frame/frame.js";
import type { NumberSummary } from "../../index/column-index.js";
import { log } from "../stats/logarithm.js";
import { farValues, leavesRoomForGap, mostFarRows, scaleOf, type Tail } from "./far-values.js";

export interface ColumnOutliers {
  /** The far values, each end's extreme first. */
  far: Level[];
  /** The smallest and largest of the rest. */
  rest: [Level, Level];
}

const FEWEST_VALUES = 4;
/** A tiny positive value is far only if the next is this many times as large, as after a slip of unit. */
const LEAST_FACTOR = 50;
/** Where values run down to 0, a factor of f comes by chance in one column in f. So a wide table asks for more. */
const leastFactorFor = (columns: number): number => LEAST_FACTOR * (columns <= 15 ? 1 : columns <= 100 ? 10 : 2000);

/** Every column is another try. It rises in steps, so that one more column seldom changes what is said of the rest. */
const strictnessFor = (columns: number): number => (columns <= 15 ? 1 : columns <= 100 ? 1.25 : 2);

/** The first spread between percentiles that is not 0. A column of mostly one value has only its step. */
function spreadOf({ percentiles, step }: NumberSummary, high: Level[]): number {
  const spreads = [25, 10, 5, 2].map((percent) => percentiles[100 - percent] - percentiles[percent]);
  const inner = high[Math.min(high.length >> 1, 8)].value;
  return spreads.find((spread) => spread > 0) ?? (Math.abs(inner - percentiles[50]) || (step?.size ?? 0));
}

function tailOf(
  end: Level[],
  { finite, percentiles }: NumberSummary,
  turn: (value: number) => number,
  { scale, spread }: Pick<Tail, "scale" | "spread">,
): Tail {
  const values = end.map(({ value }) => turn(value));
  return { values, counts: end.map(({ count }) => count), rows: finite, median: turn(percentiles[50]), scale, spread };
}

/** Small positive values have little room on a linear scale, however many powers of ten they are off by. */
function farInLogs(low: Level[], numbers: NumberSummary, columns: number): number {
  const { min, percentiles } = numbers;
  if (min <= 0 || min * LEAST_FACTOR > percentiles[50]) return 0;
  const spread = log(percentiles[75] / percentiles[25]);
  const tail = tailOf(low, numbers, (value) => -log(value), { scale: 4 * spread, spread });
  const far = tail.scale > 0 ? farValues(tail, strictnessFor(columns)) : 0;
  return far > 0 && low[far].value >= leastFactorFor(columns) * low[far - 1].value ? far : 0;
}

function mayHaveOutliers({ min, max, finite, lowest, highest, percentiles }: NumberSummary, columns: number): boolean {
  const [median, last] = [percentiles[50], lowest.values.length - 1];
  const depth = Math.min(last, Math.floor(mostFarRows(finite)));
  return (
    leavesRoomForGap(max - median, highest.values[last - depth] - median) ||
    leavesRoomForGap(median - min, median - lowest.values[depth]) ||
    (min > 0 && min * leastFactorFor(columns) <= lowest.values[depth])
  );
}

export function columnOutliers({ usable }: FrameColumn, frame: Frame): ColumnOutliers | undefined {
  const { numbers, distinct, infinite } = usable;
  if (!numbers || distinct - infinite < FEWEST_VALUES) return undefined;
  if (!mayHaveOutliers(numbers, frame.columns.length)) return undefined;
  const [low, high] = endsOf(numbers);
  const spread = spreadOf(numbers, high);
  if (!(spread > 0)) return undefined;
  const body = { scale: scaleOf(numbers.percentiles[50], spread), spread };
  const farAt = (end: Level[], turn: (value: number) => number): number =>
    farValues(tailOf(end, numbers, turn, body), strictnessFor(frame.columns.length));
  const above = farAt(high, (value) => value);
  const below = farAt(low, (value) => -value) || farInLogs(low, numbers, frame.columns.length);
  const far = [...high.slice(0, above), ...low.slice(0, below)];
  if (far.length === 0 || rowsIn(far) > numbers.finite / 4 || low[below].value >= high[above].value) return undefined;
  return { far, rest: [low[below], high[above]] };
}
