import type { Data, Field } from "apache-arrow";
import { missingNumbers, missingText, type NumberChunk, type TextChunk } from "../../column/chunk.js";
import { type Chunked, chunked, sliceChunked } from "../../column/chunked.js";
import { isNumberCol, type TypedCol } from "../../column/typed-col.js";
import type { Kernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { ArrowColumn } from "../../read/raw-table.js";
import { lookUpNumbers, lookUpText } from "./arrow-kernels.js";
import { borrowNumbers } from "./borrow.js";
import { kernelArray } from "./kernel-array.js";
import { type Layout, propertiesOf } from "./layout-of.js";

/** Consecutive chunks with one dictionary, which may have grown along the way. */
export interface DictionaryRun {
  entries: readonly Data[];
  chunks: Data[];
}

export function dictionaryRuns(chunks: readonly Data[]): DictionaryRun[] {
  const runs: DictionaryRun[] = [];
  for (const chunk of chunks.filter(({ length }) => length > 0)) {
    const entries = chunk.dictionary?.data ?? [];
    const run = runs.at(-1);
    if (run?.entries.every((part, position) => part === entries[position])) {
      run.entries = entries;
      run.chunks.push(chunk);
    } else runs.push({ entries, chunks: [chunk] });
  }
  return runs;
}

/** The dictionaries of all runs, end to end, as a column of their own. */
export function entriesOf({ type, metadata }: Field, runs: DictionaryRun[]): ArrowColumn {
  const field = { type: propertiesOf(type).dictionary, metadata } as Field;
  return { field, chunks: runs.flatMap(({ entries }) => entries) };
}

export const entryCount = ({ entries }: DictionaryRun): number => entries.reduce((sum, { length }) => sum + length, 0);

/**
 * Extracts each dictionary once, then looks the rows up. Text stays a dictionary, and a run becomes one chunk so that
 * no later kernel is sent the same dictionary twice.
 */
export async function extractDictionary(
  { field, chunks }: ArrowColumn,
  layout: Layout,
  runner: Runner,
  extractValues: (column: ArrowColumn, runner: Runner) => Promise<TypedCol>,
): Promise<TypedCol> {
  const runs = dictionaryRuns(chunks);
  const values = await extractValues(entriesOf(field, runs), runner);

  async function lookUp<Chunk extends NumberChunk | TextChunk>(
    kernel: Kernel<{ indices: readonly NumberChunk[]; entries: readonly Chunk[] }, Chunk>,
    all: Chunked<Chunk>,
    noEntry: Chunk,
  ): Promise<Chunked<Chunk>> {
    let end = 0;
    const jobs = runs.map((run) => {
      const start = end;
      end += entryCount(run);
      const indices = run.chunks.map((data) => borrowNumbers(kernelArray(data, layout)));
      return { indices, entries: start < end ? sliceChunked(all, start, end).chunks : [noEntry] };
    });
    return chunked(await Promise.all(jobs.map((job) => runner.run(kernel, job))));
  }

  if (!isNumberCol(values)) {
    const text = await lookUp(lookUpText, values, missingText(1));
    return values.kind === "Other" ? { ...values, ...text } : { kind: "StrOwned", ...text };
  }
  const numbers = { ...values, storage: "owned" as const, ...(await lookUp(lookUpNumbers, values, missingNumbers(1))) };
  if (numbers.kind !== "F64" || !numbers.exact) return numbers;
  return { ...numbers, exact: { ...numbers.exact, ...(await lookUp(lookUpText, numbers.exact, missingText(1))) } };
}
