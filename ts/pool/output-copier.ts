import { alignedLength, allocateBlock, viewLike } from "./blocks.js";

/** A buffer of its own costs a shorter array more than its bytes do, and a wide table has 100,000 of them. */
const MOST_PACKED_BYTES = 1024;
const SLAB_BYTES = 8 * 1024;

/** Copies arrays out of wasm memory. Short ones share a slab, so one copier must serve only one message. */
export function outputCopier(): (view: ArrayBufferView) => ArrayBufferView {
  let slab: ArrayBuffer | undefined;
  let filled = 0;
  function roomFor(view: ArrayBufferView): ArrayBufferView {
    if (view.byteLength > MOST_PACKED_BYTES) return viewLike(view, allocateBlock(view.byteLength), 0);
    if (!slab || filled + view.byteLength > SLAB_BYTES) [slab, filled] = [new ArrayBuffer(SLAB_BYTES), 0];
    const place = filled;
    filled += alignedLength(view);
    return viewLike(view, slab, place);
  }
  return (view) => {
    const copy = roomFor(view);
    (copy as Uint8Array).set(view as Uint8Array);
    return copy;
  };
}
