// Sets of columns that could be a key, judged from their counts alone.
import type { FrameColumn } from "../../../frame/frame.js";
import { subsets } from "../../../frame/subsets.js";
import { beatsChance } from "../../stats/tails.js";
import { expectedTies } from "../collisions.js";
import { isMeasure } from "../column-order.js";
import { rawIndexes } from "../indexes.js";
import { MOST_FAULTY_SHARE } from "./single-keys.js";

export interface KeyCandidate {
  columns: FrameColumn[];
  /** The pairs of rows that would tie if the columns were independent. */
  expected: number;
  /** The repeats that it may have, the table's duplicate rows included. */
  allowed: number;
}

export interface CandidateRequest {
  columns: readonly FrameColumn[];
  size: number;
  rowCount: number;
  duplicates: number;
  /** Smaller keys. A set that holds one is not minimal. */
  known: readonly { columns: readonly FrameColumn[] }[];
}

/** A near key has at most this share of the repeats that chance would give it. */
export const MOST_SHARE_OF_CHANCE = 0.05;

/**
 * By the number of columns: how many possible combinations a row may have. A key by design fills much of its grid, while
 * almost any large set of columns is nearly unique.
 */
const MOST_COMBINATIONS_PER_ROW = [0, 0, 500, 50, 4];
const MOST_COMBINATIONS_WITH_A_MEASURE = [0, 0, 500, 4, 2];
/** Once a key is known, a larger one is only of interest if it is a grid that is all but full. */
const MOST_COMBINATIONS_BESIDE_A_KEY = 2;

export const combinationsOf = (columns: readonly FrameColumn[]): number =>
  columns.reduce((product, { raw }) => product * raw.distinct, 1);

export const measuresIn = (columns: readonly FrameColumn[]): number => columns.filter(isMeasure).length;

/** The likeliest first, and how many sets were considered. */
export function keyCandidates(request: CandidateRequest): { candidates: KeyCandidate[]; tried: number } {
  const { columns, size, rowCount, duplicates, known } = request;
  const fewestCombinations = (1 - MOST_FAULTY_SHARE) * rowCount - duplicates;
  const mostCombinations = known.length > 0 ? MOST_COMBINATIONS_BESIDE_A_KEY * rowCount : Infinity;
  const feasible = subsets(columns, size).filter((set) => {
    const combinations = combinationsOf(set);
    return combinations >= fewestCombinations && combinations <= mostCombinations;
  });
  const candidates = feasible.flatMap((set): KeyCandidate[] => {
    const expected = expectedTies(rawIndexes(set), rowCount);
    const mostPerRow = (measuresIn(set) > 0 ? MOST_COMBINATIONS_WITH_A_MEASURE : MOST_COMBINATIONS_PER_ROW)[size];
    const isDense = 2 * expected * mostPerRow >= rowCount;
    if (!isDense || !beatsChance(-expected, feasible.length)) return [];
    if (known.some((key) => key.columns.every((column) => set.includes(column)))) return [];
    const faults = Math.floor(Math.min(MOST_FAULTY_SHARE * rowCount, MOST_SHARE_OF_CHANCE * expected));
    return [{ columns: set, expected, allowed: faults + duplicates }];
  });
  candidates.sort((a, b) => measuresIn(a.columns) - measuresIn(b.columns) || b.expected - a.expected);
  return { candidates, tried: feasible.length };
}
