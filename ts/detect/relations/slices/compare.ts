// A measure inside a slice against the rest, and whether the one is a multiple of the other.
import type { Cell } from "../../../column/cell.js";
import { averageOf } from "../groups.js";
import { flagsMeeting } from "./conditions.js";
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

/** The values inside and outside, each in ascending order, by a counting sort: codes order as values do. */
function sortedSides({ target: { codes, values, column }, terms }: Slice): Float64Array[] {
  const isInside = flagsMeeting(terms, codes.length);
  const hasTerms = flagsMeeting(
    terms.map((term) => ({ ...term, relation: ">=", code: 1 })),
    codes.length,
  );
  const levels = new Float64Array(column.usable.sample.largestCode + 1);
  return [1, 0].map((side) => {
    const counts = new Uint16Array(levels.length);
    for (let at = 0; at < codes.length; at++) {
      if (isInside[at] !== side || !hasTerms[at] || !Number.isFinite(values[at])) continue;
      levels[codes[at]] = values[at];
      counts[codes[at]]++;
    }
    const sorted = new Float64Array(codes.length);
    let filled = 0;
    for (let code = 1; code < levels.length; code++) {
      for (let left = counts[code]; left > 0; left--) sorted[filled++] = levels[code];
    }
    return sorted.subarray(0, filled);
  });
}

const quartilesOf = (sorted: Float64Array): number[] =>
  [0.25, 0.5, 0.75].map((share) => {
    const place = (sorted.length - 1) * share;
    return sorted[Math.floor(place)] * (1 - (place % 1)) + sorted[Math.ceil(place)] * (place % 1);
  });

export function compare(slice: Slice): Comparison {
  const sides = sortedSides(slice);
  const [[low, median, high], [restLow, restMedian, restHigh]] = sides.map(quartilesOf);
  if (median === restMedian) return { statistic: "mean", inside: averageOf(sides[0]), outside: averageOf(sides[1]) };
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
