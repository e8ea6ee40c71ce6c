// What crosses to crates/write.
import type { Bitmap, NumberChunk, TextChunk } from "../column/chunk.js";
import { isNumberCol, type TypedCol } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";

/** Rust's `Column`. */
export interface WrittenColumn {
  kind: "signed" | "unsigned" | "decimal" | "float" | "boolean" | "date" | "datetime" | "text" | "binary";
  scale: number;
  zoned: boolean;
  numbers: readonly NumberChunk[];
  text: readonly TextChunk[];
}

/** How each number is stored in an Arrow array. */
export interface Packing {
  width: number;
  isSigned: boolean;
  precision?: number;
  factor: number;
}

export interface Packed {
  values: Uint8Array;
  offsets?: Int32Array;
  validity?: Bitmap;
}

export const pack = defineKernel<Packing & { column: WrittenColumn }, Packed | undefined>("pack", "write");

export const spellColumn = defineKernel<WrittenColumn, TextChunk>("spell_column", "write");

export const writeCsvBlock = defineKernel<
  { columns: WrittenColumn[]; escapeFormulas: boolean },
  { bytes: Uint8Array; escapedCells: number }
>("write_csv", "write");

export function writtenColumn(column: TypedCol): WrittenColumn {
  const empty = { scale: 0, zoned: false, numbers: [], text: [] };
  if (!isNumberCol(column)) {
    const isBinary = column.kind === "Other" && column.encoding === "binary";
    return { ...empty, kind: isBinary ? "binary" : "text", text: column.chunks };
  }
  const numbers = { ...empty, numbers: column.chunks };
  switch (column.kind) {
    case "I64":
      if (column.scale !== undefined) return { ...numbers, kind: "decimal", scale: column.scale };
      return { ...numbers, kind: column.unsigned ? "unsigned" : "signed" };
    case "F64":
      if (!column.exact) return { ...numbers, kind: "float" };
      return { ...empty, kind: "decimal", scale: column.exact.scale, text: column.exact.chunks };
    case "Datetime":
      return { ...numbers, kind: "datetime", scale: column.scale + 6, zoned: column.zoned };
    case "Date":
      return { ...numbers, kind: "date" };
    case "Bool":
    case "Null":
      return { ...numbers, kind: "boolean" };
  }
}
