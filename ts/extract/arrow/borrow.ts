import type { NumberArray, NumberChunk, TextChunk } from "../../column/chunk.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { KernelArray } from "./arrow-kernels.js";

type NumberClass = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => NumberArray;

const SIGNED: Record<number, NumberClass> = { 1: Int8Array, 2: Int16Array, 4: Int32Array, 8: BigInt64Array };
const UNSIGNED: Record<number, NumberClass> = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: BigUint64Array };
const FLOATS: Record<number, NumberClass> = { 4: Float32Array, 8: Float64Array };

/** Fixed-width numbers, or a dictionary's indices, as a view of the source's own buffer. */
export function borrowNumbers({ kind, width, length, values, validity }: KernelArray): NumberChunk {
  const isUnsigned = kind === "unsigned" || kind === "dictionary";
  const Class = (kind === "float" ? FLOATS : isUnsigned ? UNSIGNED : SIGNED)[width];
  if (!Class) throw new TabsightError("MALFORMED_FILE", `its values are ${width} bytes wide`);
  return { values: new Class(values.buffer, values.byteOffset, length), validity };
}

/** Text or binary with 32-bit offsets, as views of the source's own buffers. */
export function borrowText({ offsets, length, values, validity }: KernelArray): TextChunk {
  const { buffer, byteOffset } = offsets as Uint8Array;
  return { offsets: new Int32Array(buffer, byteOffset, length + 1), bytes: values, validity };
}
