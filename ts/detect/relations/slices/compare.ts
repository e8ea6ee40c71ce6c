// A measure inside a slice against the rest, and whether the one is a multiple of the other.
import type { Cell } from "../../../column/cell.js";
import { placesMeeting } from "./conditions.js";
import type { Slice } from "./search.js";

export interface Comparison {
  /** Medians, or means where ties make the medians equal. */
  statistic: "median" | "mean";
  inside: Cell;
  outside: Cell;
  /** Set where the group's whole spread of values is the rest's times about this. */
  multiple?: number;
  /** The multiple is one that a change of unit gives. */
  likelyUnitError?: true;
}

/** How far the ratios of the quartiles and of their spread may lie from that of the medians, in a large group. */
const MULTIPLE_TOLERANCE = 1.3;
const LEAST_MULTIPLE = 2;

/** Minutes, cents, hours and decimal prefixes. Groups too often differ tenfold in earnest for 10 to be here. */
const UNIT_FACTORS = [60, 100, 1000, 3600, 1e6, 1e9];
const UNIT_TOLERANCE = 1.1;

/** A ratio or its inverse, whichever is larger. */
export const apart = (ratio: number): number => Math.max(ratio, 1 / ratio);

/** The values of each side in ascending order, by a counting sort: codes order as values do. */
function sortedSides({ target: { codes, values, column }, terms }: Slice): number[][] {
  const isInside = new Uint8Array(codes.length);
  for (const at of placesMeeting(terms, codes.length)) isInside[at] = 1;
  const length = column.usable.sample.largestCode + 1;
  const [levels, counts] = [new Float64Array(length), new Uint16Array(2 * length)];
  const inputs = terms.map(({ variable }) => variable.codes);
  for (let at = 0; at < codes.length; at++) {
    if (!Number.isFinite(values[at]) || inputs.some((input) => input[at] === 0)) continue;
    levels[codes[at]] = values[at];
    counts[2 * codes[at] + 1 - isInside[at]]++;
  }
  const sides: number[][] = [[], []];
  for (let slot = 0; slot < counts.length; slot++) {
    for (let left = counts[slot]; left > 0; left--) sides[slot & 1].push(levels[slot >> 1]);
  }
  return sides;
}

function summary(sorted: number[]): { quartiles: number[]; mean: number } {
  const quartiles = [0.25, 0.5, 0.75].map((share) => {
    const place = (sorted.length - 1) * share;
    return sorted[Math.floor(place)] * (1 - (place % 1)) + sorted[Math.ceil(place)] * (place % 1);
  });
  return { quartiles, mean: sorted.reduce((sum, value) => sum + value / sorted.length, 0) };
}

export function compare(slice: Slice): Comparison {
  const sides = sortedSides(slice);
  const [inside, outside] = sides.map(summary);
  const [[low, median, high], [restLow, restMedian, restHigh]] = [inside.quartiles, outside.quartiles];
  if (median === restMedian) return { statistic: "mean", inside: inside.mean, outside: outside.mean };
  const medians = { statistic: "median", inside: median, outside: restMedian } as const;

  const multiple = median / restMedian;
  const luck = 1 / Math.sqrt(sides[0].length);
  const isAlike = (own: number, rest: number): boolean =>
    own / rest > 0 && apart(own / rest / multiple) <= MULTIPLE_TOLERANCE + 3 * luck;
  const isScaled = isAlike(low, restLow) && isAlike(high, restHigh) && isAlike(high - low, restHigh - restLow);
  if (!isScaled || apart(multiple) < LEAST_MULTIPLE) return medians;
  // A median's standard error is about the spread between the quartiles over the root of the rows.
  const tolerance = UNIT_TOLERANCE + 2 * luck * Math.abs((high - low) / median);
  const isUnit = UNIT_FACTORS.some((factor) => apart(apart(multiple) / factor) <= Math.min(2, tolerance));
  return { ...medians, multiple, ...(isUnit && { likelyUnitError: true }) };
}
