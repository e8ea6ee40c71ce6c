// What one count of a column yields. Every later stage reads this, and none sorts the column again.
import type { Codes } from "../column/chunk.js";
import type { TypedCol } from "../column/typed-col.js";

export type SortOrder = "ascending" | "descending";

/** Distinct values, as parallel lists. The exact value of one is `cellAt(column, firstRows[position])`. */
export interface Levels {
  /** As kernels see them: days for a date, microseconds for a datetime. Empty for text. */
  values: Float64Array;
  counts: Uint32Array;
  firstRows: Uint32Array;
}

export interface Concentration {
  /** The commonest value's share of the present rows. */
  topShare: number;
  /** The sum of the squared shares. */
  hhi: number;
  /** In bits. */
  entropy: number;
}

/** Bin `i` holds `edges[i] <= value < edges[i + 1]`; the last one includes its upper edge. */
export interface Histogram {
  edges: number[];
  counts: number[];
  /** Values too far from the body to share its bins. */
  below: number;
  above: number;
}

/** Describes the finite values. It exists only where there is at least one. */
export interface NumberSummary {
  finite: number;
  min: number;
  max: number;
  mean: number;
  /** NaN for a single value. */
  sd: number;
  /** NaN for fewer than three values, or no spread. */
  skew: number;
  /** 101 values: p0 to p100, linear (type 7). */
  percentiles: Float64Array;
  /** For integers too large for floats: each percentile's distance from the minimum, in stored units. */
  percentileOffsets?: BigUint64Array;
  histogram: Histogram;
  zeros: number;
  negatives: number;
  /** The fewest decimal places that write every value, if at most 9 do. 0 means whole numbers. */
  decimals?: number;
  /** Up to 64 distinct values from each end, both in ascending order. They overlap in a short list. */
  lowest: Levels;
  highest: Levels;
  /** With `decimals`: the commonest distance between neighbouring distinct values, and how many are that far apart. */
  step?: { size: number; count: number };
}

export interface TextSummary {
  /** In Unicode code points. */
  minLength: number;
  maxLength: number;
  meanLength: number;
  /** Rows that hold the first and last value in byte order. */
  minRow: number;
  maxRow: number;
  /** Up to 8 common shapes of up to 15 symbols: a run of capitals is `A`, of other letters `a`, and of digits `9`. */
  patterns: { pattern: string; count: number; firstRow: number }[];
}

/** The column in the shared sample's rows. */
export interface ColumnSample {
  /**
   * 0 where missing. Where the index has `levels` these are the column's own codes, and otherwise the sample's
   * distinct values are numbered from 1. Numbers' codes order as their values do.
   */
  codes: Uint16Array;
  /** No code is larger. */
  largestCode: number;
  /** NaN where missing; infinities are kept. Empty for text. */
  values: Float64Array;
}

/** Columns with more distinct values than this keep their levels only on request. */
export const MOST_KEPT_LEVELS = 16_384;

export interface ColumnIndex {
  readonly column: TypedCol;
  readonly present: number;
  /** Nulls, NaN and masked placeholders. */
  readonly missing: number;
  /** How many of the missing are NaN. */
  readonly nan: number;
  readonly infinite: number;
  /** Infinities are values here; missing is not. */
  readonly distinct: number;
  /** The order of the present values, where there are at least two distinct ones. */
  readonly sorted: SortOrder | null;
  /** How many rows from the top are in one order, and which. */
  readonly sortedStart: { order: SortOrder; rows: number };
  /** Missing rows in each of up to 32 equal bands of the table. Empty where none is missing. */
  readonly missingBands: Uint32Array;
  /** Up to 32 values, commonest first; the lower code wins a tie. */
  readonly top: Levels;
  readonly concentration: Concentration;
  readonly numbers?: NumberSummary;
  readonly text?: TextSummary;
  /** For a wide decimal: the rows of its minimum and maximum, which `numbers` might confuse with their neighbours. */
  readonly exactEnds?: readonly [number, number];
  /** Every distinct value in ascending order, code 1 first, where there are at most `MOST_KEPT_LEVELS`. */
  readonly levels?: Levels;
  readonly sample: ColumnSample;
  /** A hash of the sample's codes. Break ties on it: no renaming, reordering or rescaling of columns changes it. */
  readonly fingerprint: number;
  /**
   * One code per row: 0 where missing, else 1 to `distinct`. Codes order as values do, except that text with no
   * `levels` is numbered by first appearance. Free for text and where there are `levels`; else the first call sorts.
   */
  codes(): Promise<Codes>;
  /** Every distinct value in code order, at the same cost as `codes`. */
  allLevels(): Promise<Levels>;
}
