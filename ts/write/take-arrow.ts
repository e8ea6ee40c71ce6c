import { Data, DataType, type Field, UnionMode, type Vector } from "apache-arrow";
import { toArrayBufferView } from "apache-arrow/util/buffer";
import type { Bitmap } from "../column/chunk.js";
import type { KernelArray } from "../extract/arrow/arrow-kernels.js";
import { dictionaryRuns } from "../extract/arrow/extract-dictionary.js";
import { kernelArray } from "../extract/arrow/kernel-array.js";
import { layoutOf, propertiesOf } from "../extract/arrow/layout-of.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import type { ArrowColumn } from "../read/raw-table.js";
import { withOneDictionary } from "./one-dictionary.js";
import { nullData, ownType } from "./own-arrow.js";

interface Taken {
  length: number;
  validity?: Bitmap;
  values: Uint8Array;
  offsets: Uint8Array;
  viewBuffer: Uint8Array;
  children: Taken[];
}

const UNKNOWN_NULL_COUNT = -1;

const take = defineKernel<{ chunks: KernelArray[]; rows: Uint32Array }, Taken>("take", "arrow");

/**
 * The column with only these rows, in this order and in its own type. Nothing where no one array can hold them: a
 * dictionary inside a nested type changes between chunks.
 */
export async function takeArrow(
  source: ArrowColumn,
  rows: Uint32Array,
  runner: Runner,
): Promise<ArrowColumn | undefined> {
  const { field, chunks } = await withOneDictionary(source, runner);
  if (!sharesDictionaries(field, chunks)) return undefined;
  const layout = layoutOf(field);
  const taken = await runner.run(take, { chunks: chunks.map((data) => kernelArray(data, layout)), rows });
  return { field, chunks: [dataOf(ownType(field.type), chunks, taken)] };
}

const childrenAt = (chunks: readonly Data[], position: number): Data[] =>
  chunks.flatMap(({ children }) => children[position] ?? []);

function sharesDictionaries({ type }: Field, chunks: readonly Data[]): boolean {
  if (DataType.isDictionary(type)) return dictionaryRuns(chunks).length <= 1;
  const fields = propertiesOf(type).children ?? [];
  return fields.every((child, position) => sharesDictionaries(child, childrenAt(chunks, position)));
}

function dataOf(type: DataType, sources: readonly Data[], taken?: Taken): Data {
  const { kind, via } = layoutOf({ type });
  const length = taken?.length ?? 0;
  if (kind === "null") return nullData(length);
  const { indices, mode } = propertiesOf(type);
  const isDense = kind === "union" && mode === UnionMode.Dense;
  const offsets = via === "offsets" || isDense ? toArrayBufferView(type.OffsetArrayType, taken?.offsets) : undefined;
  const values = toArrayBufferView((indices ?? type).ArrayType, taken?.values);
  const bitmap = taken?.validity?.bytes ?? new Uint8Array(0);
  const fields = indices ? [] : (type.children ?? []);
  const children = fields.map((child, at) => dataOf(child.type, childrenAt(sources, at), taken?.children[at]));
  const buffers = [offsets, fields.length > 0 ? undefined : values, bitmap, kind === "union" ? values : undefined];
  // A dictionary that grew is complete in the last chunk.
  const dictionary: Vector | undefined = (sources.findLast((data) => data.length > 0) ?? sources[0])?.dictionary;
  const viewBuffers = via === "views" && taken ? [taken.viewBuffer] : [];
  return new Data(type, 0, length, UNKNOWN_NULL_COUNT, buffers as never, children, dictionary, viewBuffers);
}
