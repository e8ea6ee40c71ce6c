import type { ColumnIndex } from "../index/column-index.js";
import { indexColumn } from "../index/index-column.js";
import type { Runner } from "../pool/runner.js";
import type { ReaderNotes, SourceInfo } from "../read/raw-table.js";
import type { FrameColumn, IndexedColumn, Placeholder } from "./frame.js";
import { parseNearlyAll } from "./parse-text.js";
import { placeholdersAmongNumbers, withMasked } from "./placeholders/find-placeholders.js";
import { wordPlaceholders } from "./placeholders/words.js";
import { isZeroAState } from "./placeholders/zero-state.js";
import { roleOf } from "./roles.js";
import { withoutRow } from "./without-row.js";

type PreparedColumn = Omit<FrameColumn, "role">;

interface Indexing {
  /** The columns that may explain another's zeros. */
  states: readonly IndexedColumn[];
  rowCount: number;
  sampleRows: Uint32Array;
  source: SourceInfo;
  notes: ReaderNotes;
  runner: Runner;
}

/** Whole numbers of one width, this wide, are postal codes and the like. */
const SHORTEST_CODE = 4;

const masking = (index: ColumnIndex, placeholders: Placeholder[], { sampleRows, runner }: Indexing) =>
  placeholders.length === 0 ? index : indexColumn(withMasked(index.column, placeholders), sampleRows, runner);

function numberPlaceholdersIn(column: IndexedColumn, index: ColumnIndex, { states }: Indexing): Placeholder[] {
  const placeholders = placeholdersAmongNumbers(index);
  if (placeholders.every(({ value }) => value !== 0)) return placeholders;
  const others = states.filter((other) => other !== column);
  return isZeroAState(index, others) ? placeholders.filter(({ value }) => value !== 0) : placeholders;
}

/** Ids, postal codes and numbered labels are stored as text on purpose. */
function isQuantity({ text }: ColumnIndex, parsed: ColumnIndex, rowCount: number): boolean {
  const isOneWidth = !!text && text.minLength === text.maxLength && text.minLength >= SHORTEST_CODE;
  return !(isOneWidth && parsed.numbers?.decimals === 0) && roleOf(parsed, rowCount) === "measure";
}

async function fromText(column: IndexedColumn, index: ColumnIndex, indexing: Indexing): Promise<PreparedColumn> {
  const { source, notes, sampleRows, rowCount, runner } = indexing;
  const words = await wordPlaceholders(index, runner);
  const text = await masking(index, words, indexing);
  const asText = { ...column, usable: text, placeholders: words };
  if ([notes.ambiguousDates, notes.ambiguousNumbers].some((names) => names?.includes(column.name))) return asText;
  const hadOtherCells = text.present < column.raw.present;
  const outcome = await parseNearlyAll(text, hadOtherCells, source, runner);
  if (!outcome) return asText;
  const parsed = await indexColumn(outcome.parsed, sampleRows, runner);
  const { unit, isPlain } = outcome;
  if (isPlain && !isQuantity(text, parsed, rowCount)) return asText;
  const numbers = numberPlaceholdersIn(column, parsed, indexing);
  const strays = { count: index.present - parsed.present, parsed, text, unit, isPlain };
  return { ...column, usable: await masking(parsed, numbers, indexing), placeholders: [...words, ...numbers], strays };
}

/**
 * A column with its placeholders masked, and parsed where it is text that is nearly all numbers or dates. Most numbers
 * need neither, and a wide table gains by their needing no promise.
 */
export function usableColumn(
  column: IndexedColumn,
  indexing: Indexing,
  index = column.raw,
): PreparedColumn | Promise<PreparedColumn> {
  if (index.text) return fromText(column, index, indexing);
  const { position, name, type, raw } = column;
  const placeholders = numberPlaceholdersIn(column, index, indexing);
  const prepared = (usable: ColumnIndex): PreparedColumn => ({ position, name, type, raw, usable, placeholders });
  const usable = masking(index, placeholders, indexing);
  return usable instanceof Promise ? usable.then(prepared) : prepared(usable);
}

export async function usableWithout(row: number, column: IndexedColumn, indexing: Indexing): Promise<PreparedColumn> {
  const index = await indexColumn(withoutRow(column.raw.column, row), indexing.sampleRows, indexing.runner);
  return usableColumn(column, indexing, index);
}
