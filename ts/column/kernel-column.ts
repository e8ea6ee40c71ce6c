// A column as kernels take it: its chunks, and the canonical scalar rules that they apply while loading.
import type { NumberChunk, TextChunk } from "./chunk.js";
import type { NumberCol, TextCol } from "./typed-col.js";

/** Rust's `NumberColumn`. */
export interface NumberColumn {
  chunks: readonly NumberChunk[];
  domain: "signed" | "unsigned" | "float";
  scale: number;
  masked: Float64Array;
}

/** Rust's `TextColumn`. */
export interface TextColumn {
  chunks: readonly TextChunk[];
  masked: readonly string[];
}

const NONE_MASKED = new Float64Array(0);

export function numberColumn(column: NumberCol): NumberColumn {
  const isUnsigned = column.kind === "I64" && column.unsigned;
  return {
    chunks: column.chunks,
    domain: column.kind === "F64" ? "float" : isUnsigned ? "unsigned" : "signed",
    scale: ("scale" in column && column.scale) || 0,
    masked: column.masked ? Float64Array.from(column.masked) : NONE_MASKED,
  };
}

/** Plain floats, with NaN for missing. */
export const floatColumn = (values: Float64Array): NumberColumn => ({
  chunks: [{ values }],
  domain: "float",
  scale: 0,
  masked: NONE_MASKED,
});

export const textColumn = (column: TextCol): TextColumn => ({
  chunks: column.chunks,
  masked: ("masked" in column && column.masked) || [],
});
