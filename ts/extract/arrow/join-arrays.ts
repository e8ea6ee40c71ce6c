// A kernel is sent each chunk on its own, which costs more than a few hundred rows do. So many short ones are joined.

import { type Bitmap, isSet } from "../../column/chunk.js";
import { startsOf } from "../../column/chunked.js";
import { byteWeight } from "../../pool/blocks.js";
import { joinBytes } from "../../read/join-bytes.js";
import type { KernelArray } from "./arrow-kernels.js";
import { MOST_INLINE_BYTES, WORDS_PER_VIEW } from "./trim-views.js";

/** Fewer chunks than this are borrowed as they are, however short. */
const JOINED_FROM_CHUNKS = 64;
const MOST_SHORT_ROWS = 2048;
const MOST_SHORT_BYTES = 64 * 1024;
/** With the bounds above, this keeps a joined array far below the reach of 32-bit offsets. */
const MOST_JOINED = 1024;

const isShort = ({ kind, length, values, viewBuffers = [], children }: KernelArray): boolean =>
  kind !== "null" &&
  children.length === 0 &&
  length <= MOST_SHORT_ROWS &&
  values.length + byteWeight(viewBuffers) <= MOST_SHORT_BYTES;

/** The same rows, with each run of short, flat arrays copied into one. */
export function joinShortArrays(arrays: KernelArray[]): KernelArray[] {
  if (arrays.length < JOINED_FROM_CHUNKS) return arrays;
  const runs: KernelArray[][] = [];
  for (const array of arrays) {
    const run = runs.at(-1);
    if (run && run.length < MOST_JOINED && isShort(run[0]) && isShort(array)) run.push(array);
    else runs.push([array]);
  }
  return runs.map((run) => (run.length > 1 ? joined(run) : run[0]));
}

function joined(arrays: KernelArray[]): KernelArray {
  const [first] = arrays;
  const length = arrays.reduce((rows, array) => rows + array.length, 0);
  const hasNulls = arrays.some(({ validity }) => validity);
  const validity = hasNulls ? { bytes: joinBits(arrays, length, (array) => array.validity), offset: 0 } : undefined;
  const values =
    first.kind === "bool"
      ? joinBits(arrays, length, (array) => ({ bytes: array.values, offset: array.bitOffset }))
      : joinBytes(arrays.map((array) => array.values));
  const offsets = first.offsets && joinOffsets(arrays, length);
  const viewBuffers = first.viewBuffers && [joinViewBuffers(arrays, values)];
  return { ...first, length, validity, values, bitOffset: 0, offsets, viewBuffers };
}

/** An array with no bitmap has every bit set. */
function joinBits(
  arrays: KernelArray[],
  length: number,
  bitsOf: (array: KernelArray) => Bitmap | undefined,
): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(length / 8)).fill(255);
  let start = 0;
  for (const array of arrays) {
    const bits = bitsOf(array);
    for (let row = 0; bits && row < array.length; row++) {
      if (!isSet(bits, row)) bytes[(start + row) >>> 3] &= ~(1 << ((start + row) & 7));
    }
    start += array.length;
  }
  return bytes;
}

/** Of a 64-bit offset only the low word is used, since it is the distance from the array's first that counts. */
function joinOffsets(arrays: KernelArray[], length: number): Uint8Array {
  const stride = arrays[0].width / Int32Array.BYTES_PER_ELEMENT;
  const words = new Int32Array((length + 1) * stride);
  let [rows, bytes] = [0, 0];
  for (const array of arrays) {
    const { buffer, byteOffset } = array.offsets as Uint8Array;
    const own = new Int32Array(buffer, byteOffset, (array.length + 1) * stride);
    for (let row = 1; row <= array.length; row++) words[(rows + row) * stride] = bytes + own[row * stride] - own[0];
    rows += array.length;
    bytes += array.values.length;
  }
  return new Uint8Array(words.buffer);
}

/** Joins the buffers, and points `views` into the result. A damaged view is pointed at a buffer that does not exist. */
function joinViewBuffers(arrays: KernelArray[], views: Uint8Array): Uint8Array {
  const words = new Uint32Array(views.buffer, views.byteOffset, views.length / Uint32Array.BYTES_PER_ELEMENT);
  let [at, bytes] = [0, 0];
  for (const { length, viewBuffers = [] } of arrays) {
    const starts = startsOf(viewBuffers.map((buffer) => buffer.length));
    for (const end = at + length * WORDS_PER_VIEW; at < end; at += WORDS_PER_VIEW) {
      if (words[at] <= MOST_INLINE_BYTES) continue;
      const buffer = words[at + 2];
      const start = starts[buffer] + words[at + 3];
      words[at + 2] = start + words[at] <= starts[buffer + 1] ? 0 : 1;
      words[at + 3] = bytes + start;
    }
    bytes += starts[viewBuffers.length];
  }
  return joinBytes(arrays.flatMap(({ viewBuffers = [] }) => viewBuffers));
}
