// What crosses to crates/arrow.
import type { Bitmap, NumberChunk, TextChunk } from "../../column/chunk.js";
import { defineKernel } from "../../pool/kernel.js";

export type ArrayKind =
  | "null"
  | "bool"
  | "signed"
  | "unsigned"
  | "float"
  | "decimal"
  | "date"
  | "time"
  | "timestamp"
  | "interval"
  | "text"
  | "binary"
  | "uuid"
  | "list"
  | "map"
  | "struct"
  | "union"
  | "dictionary";

/** Rust's `Array`, which says what each field means. */
export interface KernelArray {
  kind: ArrayKind;
  length: number;
  width: number;
  scale: number;
  zoned: boolean;
  validity?: Bitmap;
  values: Uint8Array;
  bitOffset: number;
  offsets?: Uint8Array;
  viewBuffers?: readonly Uint8Array[];
  children: KernelArray[];
  names: string[];
  typeIds: number[];
}

interface LookUp<Chunk> {
  indices: readonly NumberChunk[];
  entries: readonly Chunk[];
}

export const checkText = defineKernel<KernelArray, boolean>("check_text", "arrow");
export const toText = defineKernel<KernelArray, TextChunk>("to_text", "arrow");
export const toNumbers = defineKernel<KernelArray, NumberChunk | undefined>("to_numbers", "arrow");
export const toWideDecimals = defineKernel<KernelArray, { nearest: NumberChunk; exact: TextChunk }>(
  "to_wide_decimals",
  "arrow",
);
export const lookUpNumbers = defineKernel<LookUp<NumberChunk>, NumberChunk>("look_up_numbers", "arrow");
export const lookUpText = defineKernel<LookUp<TextChunk>, TextChunk>("look_up_text", "arrow");
