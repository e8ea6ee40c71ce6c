import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { collisionChance, pairsOf } from "../collisions.js";
import { type Cells, cellsOf } from "./cells.js";

export interface Ties {
  /** The rows that equal at least one other, ascending. */
  rows: Uint32Array;
  /** For each of them, the first row that it equals, which may be itself. */
  firsts: Uint32Array;
  /** Rows minus distinct rows. */
  repeats: number;
}

const tieRows = defineKernel<{ columns: Cells[]; within?: Ties; complete: boolean }, Ties>("tie_rows");

const NO_TIES: Ties = { rows: new Uint32Array(0), firsts: new Uint32Array(0), repeats: 0 };

/** One call holds its columns in wasm at up to 16 bytes a cell. */
const MOST_CELLS_PER_CALL = 32_000_000;

/** The first call takes columns until independent ones would tie this few pairs. Mostly it is then the only call. */
const NEGLIGIBLE_PAIRS = 1e-6;

/** Whether no two rows are equal, with missing equal to missing. */
export const isUnique = ({ present, distinct, missing }: ColumnIndex): boolean => distinct === present && missing < 2;

/**
 * The rows that agree in all of one or more columns, exactly. Missing equals missing, unless `complete` leaves out
 * the rows that have a missing cell.
 */
export async function tiedRows(
  indexes: readonly ColumnIndex[],
  runner: Runner,
  { complete = false } = {},
): Promise<Ties> {
  if (indexes.length === 0 || indexes.some(isUnique)) return NO_TIES;
  const rowCount = indexes[0].present + indexes[0].missing;
  const waiting = [...indexes].sort((a, b) => collisionChance(b) - collisionChance(a));
  let ties: Ties | undefined;
  while (waiting.length > 0 && ties?.repeats !== 0) {
    const batch: ColumnIndex[] = [];
    let expectedPairs = ties ? Infinity : pairsOf(rowCount);
    do {
      const index = waiting.pop() as ColumnIndex;
      batch.push(index);
      if (!ties) expectedPairs *= collisionChance(index);
    } while (waiting.length > 0 && expectedPairs > NEGLIGIBLE_PAIRS && batch.length * rowCount < MOST_CELLS_PER_CALL);
    ties = await runner.run(tieRows, { columns: await Promise.all(batch.map(cellsOf)), within: ties, complete });
  }
  return ties ?? NO_TIES;
}

/** The rows that equal an earlier one, ascending: what keeping the first of each group drops. */
export const laterRows = ({ rows, firsts }: Ties): Uint32Array => rows.filter((row, at) => row !== firsts[at]);

/** The rows that equal a later one, ascending: what keeping the last of each group drops. */
export function earlierRows({ rows, firsts }: Ties): Uint32Array {
  const lasts = new Uint32Array((rows.at(-1) ?? 0) + 1);
  for (let at = 0; at < rows.length; at++) lasts[firsts[at]] = rows[at];
  return rows.filter((row, at) => row !== lasts[firsts[at]]);
}

/** The first few tied rows, each repeat next to the row that it repeats. */
export function tieExamples({ rows, firsts }: Ties, most: number): number[] {
  const examples = new Set<number>();
  for (let at = 0; at < rows.length && examples.size < most - 1; at++) {
    if (rows[at] !== firsts[at]) examples.add(firsts[at]).add(rows[at]);
  }
  return [...examples];
}
