// Plain means over stretches of periods, and whether two of them differ in earnest.
import { sumOf } from "../../stats/sum-of.js";
import { beatsChance, logOverlapTail } from "../../stats/tails.js";
import type { ChangeSearch, Changes } from "./search-changes.js";

/** Counts of rows differ a little for dull reasons, such as the lengths of months. */
const LEAST_ROW_RATIO = 1.25;
const LEAST_SHARE_MOVE = 0.05;
/** A label that comes or goes entirely only names a stretch of time. */
const WHOLE_SHARE_MOVE = 0.98;

const totalOver = (list: Float64Array, start: number, end: number): number => sumOf(list.subarray(start, end));

/**
 * The engine takes means as normal, which those of a few labels are not. So a share must also pass an exact test, of
 * the periods from `start` up to `end` against the rest of those from `first` up to `last`.
 */
export function isShareReal(
  search: ChangeSearch,
  { signal, counts, sums }: Changes,
  [start, end]: number[],
  [first, last]: number[],
): boolean {
  if (signal.of !== "share") return true;
  const [hits, rows] = [sums, counts].map((list) => Math.round(totalOver(list, start, end)));
  const [allHits, allRows] = [sums, counts].map((list) => Math.round(totalOver(list, first, last)));
  const tail = Math.min(
    logOverlapTail(hits, rows, allHits, allRows),
    logOverlapTail(rows - hits, rows, allRows - allHits, allRows),
  );
  return beatsChance(tail, search.tried * counts.length);
}

/** The plain mean of the rows in the coarse periods from `start` up to `end`. */
export const meanOver = ({ counts, sums }: Changes, start: number, end: number): number =>
  totalOver(sums, start, end) / totalOver(counts, start, end);

/** Whether two means differ by enough to mention. */
export function isMaterial({ signal }: Changes, a: number, b: number): boolean {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  if (signal.of === "rows") return high >= LEAST_ROW_RATIO * low;
  return signal.of === "share"
    ? high - low >= LEAST_SHARE_MOVE && high - low < WHOLE_SHARE_MOVE
    : Number.isFinite(high - low) && high > low;
}
