import type { ColumnIndex } from "../index/column-index.js";
import { indexColumn } from "../index/index-column.js";
import type { Runner } from "../pool/runner.js";
import type { ReadOptions } from "../read/read-options.js";
import type { FrameColumn, IndexedColumn, Placeholder } from "./frame.js";
import { findPlaceholders, withMasked } from "./placeholders/find-placeholders.js";

export interface Indexing {
  sampleRows: Uint32Array;
  read: ReadOptions;
  runner: Runner;
}

async function maskPlaceholders(
  index: ColumnIndex,
  { sampleRows, runner }: Indexing,
): Promise<{ usable: ColumnIndex; placeholders: Placeholder[] }> {
  const placeholders = await findPlaceholders(index, runner);
  if (placeholders.length === 0) return { usable: index, placeholders };
  return { usable: await indexColumn(withMasked(index.column, placeholders), sampleRows, runner), placeholders };
}

/** A column with its placeholders masked, and parsed where it is text that is nearly all numbers or dates. */
export async function usableColumn(column: IndexedColumn, indexing: Indexing): Promise<Omit<FrameColumn, "role">> {
  return { ...column, ...(await maskPlaceholders(column.raw, indexing)) };
}
