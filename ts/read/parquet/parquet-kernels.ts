// What crosses to crates/parquet.
import type { TextChunk } from "../../column/chunk.js";
import { defineKernel, type KernelBytes } from "../../pool/kernel.js";

export type Reading = "arrow" | "text" | "int96" | "int96-micros";

export interface ChunkPlan {
  start: number;
  end: number;
  codec: number;
  valueCount: number;
  decodedBytes: number;
  isDictionary: boolean;
}

/** All that decoding needs to know of one top-level column. */
export interface FieldPlan {
  name: string;
  footer: Uint8Array;
  reading: Reading;
  /** For each row group, one chunk for each leaf of the column. */
  groups: ChunkPlan[][];
}

export interface FooterPlan {
  groupRows: Float64Array;
  /** An Arrow IPC stream with the file's schema and no batch. */
  schema: Uint8Array;
  fields: FieldPlan[];
}

export interface Piece extends Omit<FieldPlan, "name"> {
  groupRows: Float64Array;
  parts: KernelBytes[];
  batchRows: number;
}

export interface Decoded {
  stream?: Uint8Array;
  text?: TextChunk[];
}

export const planFooter = defineKernel<{ bytes: KernelBytes; withPlans: boolean }, FooterPlan>(
  "read_footer",
  "parquet",
);
export const decodePiece = defineKernel<Piece, Decoded>("decode_piece", "parquet");
