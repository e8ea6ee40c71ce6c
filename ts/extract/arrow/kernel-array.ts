// Arrow's `Data` as plain buffers. Once sliced, its values start at the first row, but its bitmaps start at `offset`.
import type { Data } from "apache-arrow";
import { type Bitmap, sliceBitmap } from "../../column/chunk.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { KernelArray } from "./arrow-kernels.js";
import { type Layout, layoutOf, propertiesOf } from "./layout-of.js";
import { trimViews } from "./trim-views.js";

const NO_BYTES = new Uint8Array(0);

/** A buffer's bytes from `start` up to `end`, which it must have. */
function bytesOf(buffer: ArrayBufferView | undefined, start: number, end: number): Uint8Array {
  if (start === end) return NO_BYTES;
  if (buffer && start >= 0 && start < end && end <= buffer.byteLength) {
    return new Uint8Array(buffer.buffer, buffer.byteOffset + start, end - start);
  }
  throw new TabsightError("MALFORMED_FILE", "a buffer is shorter than its rows need");
}

function bitsOf(buffer: Uint8Array, offset: number, length: number): Bitmap {
  return sliceBitmap({ bytes: bytesOf(buffer, 0, Math.ceil((offset + length) / 8)), offset }, 0, length);
}

/** The rows from `start` up to `end`, holding only the parts of each buffer that they use. Nothing is copied. */
export function kernelArray(data: Data, layout: Layout, start = 0, end = data.length): KernelArray {
  const { kind, width, scale = 0, zoned = false, via } = layout;
  const length = end - start;
  if (!(start >= 0 && length >= 0 && end <= data.length)) {
    throw new TabsightError("MALFORMED_FILE", "a list reaches past its items");
  }
  const { children: fields, typeIds } = propertiesOf(data.type);
  const hasNulls = kind !== "null" && kind !== "union" && length > 0 && data.nullBitmap?.length && data.nullCount > 0;
  const array: KernelArray = {
    kind,
    length,
    width,
    scale,
    zoned,
    values: NO_BYTES,
    bitOffset: 0,
    children: [],
    offsets: undefined,
    viewBuffers: undefined,
    validity: hasNulls ? bitsOf(data.nullBitmap, data.offset + start, length) : undefined,
    names: fields?.map(({ name }) => name ?? "") ?? [],
    typeIds: typeIds ? Array.from(typeIds) : [],
  };
  if (length === 0 || kind === "null") return array;
  const children = (first?: number, last?: number): KernelArray[] =>
    (fields ?? []).map((field, position) => kernelArray(data.children[position], layoutOf(field), first, last));

  if (via === "offsets") {
    const offsets = bytesOf(data.valueOffsets, start * width, (end + 1) * width);
    const [first, last] = [Number(data.valueOffsets[start]), Number(data.valueOffsets[end])];
    if (fields) return { ...array, offsets, children: children(first, last) };
    return { ...array, offsets, values: bytesOf(data.values, first, last) };
  }
  if (via === "views") {
    const views = bytesOf(data.values, start * width, end * width);
    return { ...array, ...trimViews(views, data.variadicBuffers, array.validity) };
  }
  switch (kind) {
    case "bool": {
      const { bytes, offset } = bitsOf(data.values, data.offset + start, length);
      return { ...array, values: bytes, bitOffset: offset };
    }
    case "list":
      return { ...array, children: children(start * width, end * width) };
    case "struct":
      return { ...array, children: children(start, end) };
    case "union": {
      const values = bytesOf(data.typeIds, start, end);
      if (!data.valueOffsets) return { ...array, values, children: children(start, end) };
      return { ...array, values, offsets: bytesOf(data.valueOffsets, start * 4, end * 4), children: children() };
    }
    default:
      return {
        ...array,
        values: bytesOf(data.values, start * width, end * width),
        children: data.dictionary?.data.map((entries) => kernelArray(entries, layoutOf(entries))) ?? [],
      };
  }
}
