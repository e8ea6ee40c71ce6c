import { cellAt, decodeText } from "../../column/cell.js";
import { rowsIn } from "../../frame/ends.js";
import { entriesOf, type TextEntries, textEntries } from "../../frame/text-entries.js";
import type { ColumnIndex, Levels } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { groupBy } from "../group-by.js";

export interface Spelling {
  entry: number;
  count: number;
}

export interface Spellings {
  /** Each label that has several spellings, with its usual one first. */
  groups: Spelling[][];
  hasTypos: boolean;
  /** False among too many labels. */
  soughtTypos: boolean;
}

const findVariants = defineKernel<
  TextEntries,
  { variants: Uint32Array; usual: Uint32Array; typos: number; soughtTypos: boolean }
>("find_variants");

const encoder = new TextEncoder();

/** An accent may be part of its letter or follow it, as in file names from macOS. This makes it part. */
function composedEntries(index: ColumnIndex, { firstRows, counts }: Levels): TextEntries {
  const entries = textEntries(index);
  const texts = entries.column.chunks.map(({ bytes }) => decodeText(bytes));
  if (texts.every((text) => text.normalize() === text)) return entries;
  const cells = Array.from(firstRows, (row) => encoder.encode(String(cellAt(index.column, row)).normalize()));
  return entriesOf(cells, counts);
}

/** Takes text whose index has `levels`. */
export async function findSpellings(index: ColumnIndex, runner: Runner): Promise<Spellings> {
  const levels = index.levels as Levels;
  const { variants, usual, typos, soughtTypos } = await runner.run(findVariants, composedEntries(index, levels));
  const spelling = (entry: number): Spelling => ({ entry, count: levels.counts[entry] });
  const wordsOf = (entry: number): string =>
    String(cellAt(index.column, levels.firstRows[entry])).normalize().trim().toLowerCase().replace(/\s+/g, " ");
  // Basse-Terre and Basseterre, once each, are two cities.
  const others = Array.from(variants, (entry, at) => ({ ...spelling(entry), usual: usual[at] })).filter(
    (other) => levels.counts[other.usual] > 1 || wordsOf(other.entry) === wordsOf(other.usual),
  );
  const groups = groupBy(others, (other) => other.usual)
    .sort((a, b) => rowsIn(b) - rowsIn(a) || a[0].usual - b[0].usual)
    .map((rest) => [spelling(rest[0].usual), ...rest.sort((a, b) => b.count - a.count)]);
  return { groups, hasTypos: typos > 0, soughtTypos };
}
