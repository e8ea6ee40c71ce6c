// What crosses to crates/clean.
import type { Bitmap, NumberArray, NumberChunk, TextChunk } from "../column/chunk.js";
import type { NumberColumn, TextColumn } from "../column/kernel-column.js";
import { defineKernel, type Kernel } from "../pool/kernel.js";

const kernel = <Input extends object, Output>(name: string): Kernel<Input, Output> => defineKernel(name, "clean");

/** Cells that were made null, grouped by value. `ends` has where each value's rows end. */
export interface Nulled {
  values: string[];
  ends: Uint32Array;
  rows: Uint32Array;
}

export interface Changes {
  count: number;
  examples: { row: number; before: string; after: string }[];
}

/** One of the first distinct values, cut short if it is long, and what it could be cast to. */
export interface FirstValue {
  row: number;
  text: string;
  isBoolean: boolean;
  isNumber: boolean;
  isMoment: boolean;
}

export interface ScrubRules {
  trims: boolean;
  takesBlank: boolean;
  takesUsual: boolean;
  own: readonly string[];
  labels: readonly string[];
  hasDecimalComma: boolean;
  stringCase?: "lower" | "upper";
}

export const scrub = kernel<
  ScrubRules & { chunk: TextChunk },
  {
    chunk?: TextChunk;
    validity?: Bitmap;
    trimmed: Changes;
    nulled: Nulled;
    recased: Changes;
    firstValues: FirstValue[];
  }
>("scrub");

export interface Reading {
  target: "boolean" | "number" | "integer" | "decimal" | "moment";
  hasDecimalComma: boolean;
  isDayFirst: boolean;
  isYearFirst: boolean;
}

export type Loss = "leading-zeros" | "code" | "too-many-digits" | "two-digit-year";

/** Something that a cell showed. The letters are those of booleans. */
export type Note =
  | Loss
  | "doubtful-sign"
  | "certain-sign"
  | "trailing-zeros"
  | "day"
  | "no-day"
  | "ambiguous"
  | "proven"
  | "year-last"
  | "t"
  | "f"
  | "y"
  | "n";

interface CastRequest {
  chunk: TextChunk;
  reading: Reading;
  form: number;
}

export const cast = kernel<
  CastRequest,
  {
    numbers: NumberChunk;
    form: number;
    parsed: number;
    failed: Uint32Array;
    marked: number;
    plusSigns: number;
    notes: { note: Note; row: number }[];
    units: { name: string; row: number }[];
  }
>("cast");

export const listFailures = kernel<CastRequest, Nulled>("list_failures");

export const findGaps = kernel<
  { runs: { length: number; validity?: Bitmap; floats?: NumberArray }[] },
  { count: number; bits: Uint8Array }
>("find_gaps");

export const emptyRows = kernel<{ gaps: Uint8Array[] }, Uint32Array>("empty_rows");

export const keptRows = kernel<{ rowCount: number; dropped: Uint32Array }, Uint32Array>("kept_rows");

export const exactCentre = kernel<
  { column: NumberColumn; wide?: TextColumn; isMedian: boolean },
  { high: string; low: string; denominator: number }
>("exact_centre");

export const meanDeviation = kernel<{ column: NumberColumn; centre: number }, number>("mean_deviation");
