// The closed set of columns that analysis knows. Every source becomes one of these, once.
import { missingNumbers, type NumberChunk, type TextChunk } from "./chunk.js";
import { type Chunked, chunked, sliceChunked } from "./chunked.js";

export const COLUMN_TYPES = [
  "integer",
  "float",
  "decimal",
  "string",
  "boolean",
  "date",
  "datetime",
  "null",
  "other",
] as const;

export type ColumnType = (typeof COLUMN_TYPES)[number];

interface Numbers extends Chunked<NumberChunk> {
  /** borrowed: one buffer of the source. chunked: several. owned: made by a conversion or a reader. */
  readonly storage: "borrowed" | "chunked" | "owned";
  /** Placeholders that kernels load as missing, as numbers: days for a date, microseconds for a datetime. */
  readonly masked?: readonly number[];
}

/** Integers, and decimals whose digits fit in 64 bits. */
export interface I64Col extends Numbers {
  readonly kind: "I64";
  /** The chunks may hold values of 2^63 and more, and hold no negative one. */
  readonly unsigned?: boolean;
  /** Makes it a decimal: a stored integer stands for `stored / 10^scale`. */
  readonly scale?: number;
  /** A duration is a decimal count of seconds. */
  readonly unit?: "seconds";
}

export interface F64Col extends Numbers {
  readonly kind: "F64";
  /** Makes it a decimal too wide for 64 bits, of which the floats are only the nearest values. */
  readonly exact?: WideDecimals;
}

/** Each unscaled value in 32 big-endian bytes of two's complement, first bit flipped, so that bytes order as values do. */
export interface WideDecimals extends Chunked<TextChunk> {
  readonly scale: number;
}

/** 0 and 1. */
export interface BoolCol extends Numbers {
  readonly kind: "Bool";
}

/** Days since 1970-01-01. */
export interface DateCol extends Numbers {
  readonly kind: "Date";
}

export interface DatetimeCol extends Numbers {
  readonly kind: "Datetime";
  /** A stored integer stands for `stored / 10^scale` microseconds: -6 for seconds, 3 for nanoseconds. */
  readonly scale: -6 | -3 | 0 | 3;
  /** Instants, shown in UTC with a Z. Otherwise clock readings with no zone. */
  readonly zoned: boolean;
}

/** No values and no type. */
export interface NullCol extends Numbers {
  readonly kind: "Null";
}

/** Valid UTF-8: views of the source's buffers (`Str`), or made by a conversion or a reader (`StrOwned`). */
export interface StrCol extends Chunked<TextChunk> {
  readonly kind: "Str" | "StrOwned";
  /** Placeholders that kernels load as missing. */
  readonly masked?: readonly string[];
}

/** Lists, structs, binary and the like. Two cells have the same bytes exactly when their values are equal. */
export interface OtherCol extends Chunked<TextChunk> {
  readonly kind: "Other";
  /** The source's name for the type, such as `List<Int32>`. */
  readonly typeName: string;
  /** The bytes are the value itself (`binary`), or its canonical JSON text. */
  readonly encoding: "binary" | "json";
}

export type NumberCol = I64Col | F64Col | BoolCol | DateCol | DatetimeCol | NullCol;
export type TextCol = StrCol | OtherCol;
export type TypedCol = NumberCol | TextCol;

export const isNumberCol = (column: TypedCol): column is NumberCol => "storage" in column;

export const isStrCol = (column: TypedCol): column is StrCol => column.kind === "Str" || column.kind === "StrOwned";

export const rowCountOf = ({ starts }: TypedCol): number => starts[starts.length - 1];

export const nullCol = (rowCount: number): NullCol => ({
  kind: "Null",
  storage: "owned",
  ...chunked([missingNumbers(rowCount)]),
});

export function columnType(column: TypedCol): ColumnType {
  switch (column.kind) {
    case "I64":
      return column.scale === undefined ? "integer" : "decimal";
    case "F64":
      return column.exact ? "decimal" : "float";
    case "Str":
    case "StrOwned":
      return "string";
    case "Bool":
      return "boolean";
    case "Date":
      return "date";
    case "Datetime":
      return "datetime";
    case "Null":
      return "null";
    case "Other":
      return "other";
  }
}

/** A view of the rows from `start` up to `end`. Nothing is copied. */
export function sliceCol<Some extends TypedCol>(column: Some, start: number, end: number): Some {
  const slice = { ...column, ...sliceChunked<NumberChunk | TextChunk>(column, start, end) };
  if (column.kind !== "F64" || !column.exact) return slice;
  return { ...slice, exact: { ...column.exact, ...sliceChunked(column.exact, start, end) } };
}
