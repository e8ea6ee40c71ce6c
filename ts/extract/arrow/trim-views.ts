// A slice of a view column still points into all its parent's buffers, and a kernel would be sent them all.

import { type Bitmap, isSet } from "../../column/chunk.js";
import { byteWeight } from "../../pool/blocks.js";
import { VIEW_BYTES } from "./layout-of.js";

/** A long value's view is its length, a prefix, its buffer and its offset there. */
export const WORDS_PER_VIEW = 4;
export const MOST_INLINE_BYTES = 12;
/** Buffers with more than this for each row are mostly other rows'. Only then is a walk over the rows worth it. */
const MOST_BYTES_PER_ROW = 256;

interface Views {
  values: Uint8Array;
  viewBuffers: readonly Uint8Array[];
}

/** The same views, over only the stretch of each buffer that they use. A damaged view is left for the kernel to name. */
export function trimViews(values: Uint8Array, viewBuffers: readonly Uint8Array[], validity?: Bitmap): Views {
  const rowCount = values.length / VIEW_BYTES;
  if (byteWeight(viewBuffers) <= MOST_BYTES_PER_ROW * rowCount) return { values, viewBuffers };

  const copy = new Uint8Array(values);
  const words = new Uint32Array(copy.buffer);
  const [starts, ends] = [viewBuffers.map(({ length }) => length), viewBuffers.map(() => 0)];
  const longViews: number[] = [];
  for (let row = 0, at = 0; row < rowCount; row++, at += WORDS_PER_VIEW) {
    const [length, buffer, offset] = [words[at], words[at + 2], words[at + 3]];
    if (length <= MOST_INLINE_BYTES || buffer >= viewBuffers.length || (validity && !isSet(validity, row))) continue;
    starts[buffer] = Math.min(starts[buffer], offset);
    ends[buffer] = Math.max(ends[buffer], offset + length);
    longViews.push(at);
  }
  for (const at of longViews) words[at + 3] -= starts[words[at + 2]];
  return {
    values: copy,
    viewBuffers: viewBuffers.map((bytes, buffer) => bytes.subarray(starts[buffer], ends[buffer])),
  };
}
