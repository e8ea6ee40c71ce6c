import type { Data, Field } from "apache-arrow";
import type { TypedCol } from "../column/typed-col.js";
import type { Runner } from "../pool/runner.js";
import type { ByteSource } from "./byte-source.js";
import type { Limits } from "./limits.js";
import type { ReadOptions } from "./read-options.js";

/** A column as an Arrow source gave it, from any copy of apache-arrow: use its shape and buffers, not its methods. */
export interface ArrowColumn {
  field: Field;
  chunks: readonly Data[];
}

/** Text readers type their columns themselves, and so never load apache-arrow. Names are unique. */
export type RawColumn = { name: string; typed: TypedCol } | { name: string; arrow: ArrowColumn };

export type SourceFormat = "csv" | "json" | "ndjson" | "xlsx" | "parquet" | "arrow" | "objects" | "dataset";

export interface RenamedColumn {
  position: number;
  /** The name in the file, which was empty or repeated. */
  from: string;
  to: string;
}

/** `report.source`: how the table was read. It holds no path and no time, and nothing of how the bytes arrived. */
export interface SourceInfo {
  format: SourceFormat;
  /** Every choice that was made. Pass it back as `read` to read another file alike. */
  read: ReadOptions;
  renamedColumns?: RenamedColumn[];
  /** Rows that were not data. */
  skippedRows?: { aboveHeader: number; blank: number };
  /** A workbook's sheets, in order. */
  sheets?: string[];
  /** Cells of the sheet that show an error, such as #DIV/0!. They are missing. */
  errorCells?: number;
}

/** What a reader saw that detectors turn into findings. */
export interface ReaderNotes {
  malformedRows?: {
    expectedFields: number;
    short: number;
    long: number;
    /** Every such row, ascending. */
    rows: Uint32Array;
    /** The first few. */
    examples: { row: number; line: number; fields: number }[];
  };
  /** Columns left as text because no value settles whether the day or the month comes first. */
  ambiguousDates?: string[];
  /** Columns left as text because nothing settles whether the mark in a value like 1.234 is the decimal one. */
  ambiguousNumbers?: string[];
}

/** Where the file's line (or the sheet's row) stops being the previous one plus 1. Both lists ascend. */
export interface LineMap {
  rows: ArrayLike<number>;
  /** The 1-based line on which the matching 0-based data row starts. */
  lines: ArrayLike<number>;
}

export interface RawTable {
  rowCount: number;
  columns: RawColumn[];
  source: SourceInfo;
  notes: ReaderNotes;
  lineMap?: LineMap;
  /**
   * The options that the caller gave, where `source.read` also has those that were detected. A reader sets it only if
   * its source was opened with options of its own.
   */
  requestedRead?: ReadOptions;
}

export interface ReadRequest {
  read: ReadOptions;
  limits: Required<Limits>;
  runner: Runner;
  /** The share of the input that has been read, from 0 to 1. */
  onFraction(fraction: number): void;
  /**
   * Leaves each cell of delimited text exactly as it was written, as cleaning needs. Only an empty field is missing,
   * and a row of separators alone is kept. In JSON, strings stay text.
   */
  asText?: boolean;
  /** No error may quote a cell. */
  redact?: boolean;
}

export type Reader = (bytes: ByteSource, request: ReadRequest) => Promise<RawTable>;
