// Text as the kernels of crates/values take it: each distinct value once where the index lists them, else every row.
import { bytesAt, isPresent } from "../column/chunk.js";
import { locate } from "../column/chunked.js";
import { type TextColumn, textColumn } from "../column/kernel-column.js";
import type { StrCol } from "../column/typed-col.js";
import type { ColumnIndex } from "../index/column-index.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";

export interface TextEntries {
  column: TextColumn;
  /** Where given, the entries are the cells of these rows. */
  rows?: Uint32Array;
  /** The rows that each entry stands for. Empty where each stands for one. */
  weights: Uint32Array;
}

export interface TextClass {
  label: string;
  /** In rows. */
  count: number;
  /** The first few, ascending: a code less 1 where the index has `levels`, and else a row. */
  entries: Uint32Array;
}

export type Scheme = "placeholder" | "format" | "personal";

const classify = defineKernel<{ entries: TextEntries; scheme: Scheme; limit: number }, TextClass[]>("classify_text");

const UNWEIGHTED = new Uint32Array(0);
/** With no more rows than this for each distinct value, sending them all costs less than picking one of each. */
const MOST_ROWS_PER_VALUE_SENT = 2;
const gathered = new WeakMap<ColumnIndex, TextEntries>();

/** The cells of some rows, without the missing ones. */
export function entriesAt({ column }: ColumnIndex, rows: Uint32Array, weights: Uint32Array = UNWEIGHTED): TextEntries {
  const cells: Uint8Array[] = [];
  for (let at = 0; at < rows.length; at++) {
    const [chunk, place] = locate(column as StrCol, rows[at]);
    if (isPresent(chunk, place)) cells.push(bytesAt(chunk, place));
  }
  return entriesOf(cells, weights);
}

export function entriesOf(cells: readonly Uint8Array[], weights: Uint32Array): TextEntries {
  const offsets = new Int32Array(cells.length + 1);
  for (let at = 0; at < cells.length; at++) offsets[at + 1] = offsets[at] + cells[at].length;
  const bytes = new Uint8Array(offsets[cells.length]);
  for (let at = 0; at < cells.length; at++) bytes.set(cells[at], offsets[at]);
  return { column: { chunks: [{ offsets, bytes }], masked: [] }, weights };
}

export function textEntries(index: ColumnIndex): TextEntries {
  const { levels, column, present, missing, distinct } = index;
  if (!levels) return { column: textColumn(column as StrCol), weights: UNWEIGHTED };
  if (present + missing <= MOST_ROWS_PER_VALUE_SENT * distinct) {
    return { column: textColumn(column as StrCol), rows: levels.firstRows, weights: levels.counts };
  }
  const entries = gathered.get(index) ?? entriesAt(index, levels.firstRows, levels.counts);
  gathered.set(index, entries);
  return entries;
}

/** A row that holds one of `textEntries(index)`. */
export const rowOfEntry = ({ levels }: ColumnIndex, entry: number): number => levels?.firstRows[entry] ?? entry;

/** Sorts entries into at most 32 classes, and lists up to `limit` entries of each. */
export const classifyText = (entries: TextEntries, scheme: Scheme, runner: Runner, limit = 1): Promise<TextClass[]> =>
  runner.run(classify, { entries, scheme, limit });
