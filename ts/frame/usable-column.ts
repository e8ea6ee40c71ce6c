import type { ColumnIndex } from "../index/column-index.js";
import { indexColumn } from "../index/index-column.js";
import type { Runner } from "../pool/runner.js";
import type { ReaderNotes } from "../read/raw-table.js";
import type { ReadOptions } from "../read/read-options.js";
import type { FrameColumn, IndexedColumn, Placeholder } from "./frame.js";
import { parseNearlyAll } from "./parse-text.js";
import { findPlaceholders, withMasked } from "./placeholders/find-placeholders.js";

export interface Indexing {
  sampleRows: Uint32Array;
  read: ReadOptions;
  notes: ReaderNotes;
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
  const { read, notes, sampleRows, runner } = indexing;
  const masked = await maskPlaceholders(column.raw, indexing);
  const isAmbiguous = [notes.ambiguousDates, notes.ambiguousNumbers].some((names) => names?.includes(column.name));
  const outcome = masked.usable.text && !isAmbiguous && (await parseNearlyAll(masked.usable, read, runner));
  if (!outcome) return { ...column, ...masked };
  const parsed = await indexColumn(outcome.parsed, sampleRows, runner);
  const { usable, placeholders } = await maskPlaceholders(parsed, indexing);
  const strays = { count: column.raw.present - parsed.present, parsed, text: masked.usable };
  return { ...column, usable, placeholders: [...masked.placeholders, ...placeholders], strays };
}
