// Runs of rows in Arrow's layout. crates/column mirrors these types.

/** Bit `offset + row` is set where the row has a value. */
export interface Bitmap {
  bytes: Uint8Array;
  offset: number;
}

export type NumberArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** Small unsigned integers at the narrowest width that fits. */
export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** Chunks of one column may differ in width, and a float column may hold chunks of integers. */
export interface NumberChunk {
  values: NumberArray;
  /** Absent when every row has a value. */
  validity?: Bitmap;
}

/** `bytes` starts at `offsets[0]`, so a slice needs no new offsets. */
export interface TextChunk {
  offsets: Int32Array;
  bytes: Uint8Array;
  /** Where given, `offsets` and `bytes` are a dictionary, which may hold repeats, and these are each row's entry. */
  indices?: Codes;
  validity?: Bitmap;
}

export type Chunk = NumberChunk | TextChunk;

export const chunkLength = (chunk: Chunk): number =>
  "values" in chunk ? chunk.values.length : (chunk.indices?.length ?? chunk.offsets.length - 1);

export const isSet = ({ bytes, offset }: Bitmap, row: number): boolean =>
  ((bytes[(offset + row) >>> 3] >> ((offset + row) & 7)) & 1) === 1;

export const isPresent = ({ validity }: Chunk, row: number): boolean => !validity || isSet(validity, row);

export function bytesAt({ offsets, bytes, indices }: TextChunk, row: number): Uint8Array {
  const entry = indices ? indices[row] : row;
  return bytes.subarray(offsets[entry] - offsets[0], offsets[entry + 1] - offsets[0]);
}

export function sliceBitmap({ bytes, offset }: Bitmap, start: number, end: number): Bitmap {
  return { bytes: bytes.subarray((offset + start) >>> 3, (offset + end + 7) >>> 3), offset: (offset + start) & 7 };
}

/** A view of some rows. Nothing is copied. */
export function sliceChunk<Some extends Chunk>(chunk: Some, start: number, end: number): Some {
  const validity = chunk.validity && sliceBitmap(chunk.validity, start, end);
  if ("values" in chunk) return { values: chunk.values.subarray(start, end), validity } as Some;
  const { offsets, bytes, indices } = chunk;
  if (indices) return { offsets, bytes, indices: indices.subarray(start, end), validity } as Some;
  const text = bytes.subarray(offsets[start] - offsets[0], offsets[end] - offsets[0]);
  return { offsets: offsets.subarray(start, end + 1), bytes: text, validity } as Some;
}

const noneValid = (length: number): Bitmap => ({ bytes: new Uint8Array(Math.ceil(length / 8)), offset: 0 });

export const missingNumbers = (length: number): NumberChunk => ({
  values: new Uint8Array(length),
  validity: noneValid(length),
});

export const missingText = (length: number): TextChunk => ({
  offsets: new Int32Array(2),
  bytes: new Uint8Array(0),
  indices: new Uint8Array(length),
  validity: noneValid(length),
});
