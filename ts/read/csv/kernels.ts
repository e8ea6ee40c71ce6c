// The kernels of crates/text/src/delimited.
import { defineKernel } from "../../pool/kernel.js";
import type { BlockEdges, BlockRange } from "../text/read-in-blocks.js";
import type { Part, Plans } from "../text/readings.js";
import type { Sample } from "../text/sample.js";

export interface Dialect {
  delimiter: number;
  quote?: number;
  skipsSpaces: boolean;
  /** The text stands for a sheet, so a row is one line whatever it holds. */
  isSheet: boolean;
}

export interface Head {
  sample: Sample;
  /** Where each row starts, then where the last ends. */
  starts: Uint32Array;
  nextLine: number;
  strayQuotes: number;
  hasOpenQuote: boolean;
  invalidRow?: number;
}

export const readHead = defineKernel<
  { dialect: Dialect; endsFile: boolean; mostRows: number; mostFields: number; bytes: Uint8Array },
  Head
>("read_head");

export interface RowShape {
  dialect: Dialect;
  /** A row with fewer fields is short. */
  leastFields: number;
  /** A row with more is long. */
  mostFields: number;
}

/** Rows and lines count from the block's own start. */
export interface Block extends BlockEdges {
  rowCount: number;
  /** The lines read, or the line of the fault. */
  lineCount: number;
  fault?: "invalid-text" | "open-quote" | "too-sparse";
  parts: Part[];
  blankRows: number;
  shortRows: number;
  longRows: number;
  /** Every short or long row. */
  malformedRows: Uint32Array;
  /** The line and field count of the first few. */
  examples: Uint32Array;
  jumps: Uint32Array;
}

/** A long row adds at most this many columns. */
export const MOST_EXTRA_COLUMNS = 32;

export const readBlock = defineKernel<RowShape & BlockRange & { plans: Plans; keepsEmptyRows: boolean }, Block>(
  "read_block",
);
