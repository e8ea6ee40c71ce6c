// Columns that go together make rows agree far more often than independent ones would. Such coincidences happen where
// many rows are alike, while a copied row is like any other.
import { cellAt } from "../../../column/cell.js";
import type { FrameColumn } from "../../../frame/frame.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { sampleRows } from "../../../index/sample-rows.js";
import type { PassContext } from "../../detector.js";
import { sumOf } from "../../stats/sum-of.js";
import { beatsChance, logBinomialTail } from "../../stats/tails.js";
import { collisionChance, expectedTies, leastCollidingFirst } from "../collisions.js";
import { rawIndexes } from "../indexes.js";
import { type Ties, tiedRows } from "../recount/tied-rows.js";

/** One is not enough, as the most telling columns often restate each other. */
const DROPPED_COLUMNS = 2;
/** Over the repeats that the rows alike in the remaining columns would give by chance. */
const LEAST_EXCESS = 5;
/** Columns that go together may tie this many times more rows than independent ones. */
const DEPENDENCE_MARGIN = 10;
const GLANCED_ROWS = 16;

/** How many rows are in the group of each tied row. */
function groupSizes({ rows, firsts }: Ties, rowCount: number): (row: number) => number {
  const [sizes, groups] = [new Uint32Array(rowCount), new Int32Array(rowCount).fill(-1)];
  for (let at = 0; at < rows.length; at++) {
    sizes[firsts[at]]++;
    groups[rows[at]] = firsts[at];
  }
  return (row) => sizes[groups[row]] ?? 1;
}

/** Whether the repeats are in the thick of rows that are alike but for the most telling columns. */
async function areCrowded(repeated: Ties, ties: Ties, sorted: ColumnIndex[], context: PassContext): Promise<boolean> {
  const { rowCount } = context.frame;
  const dropped = sorted.slice(0, DROPPED_COLUMNS);
  const alike = await tiedRows(sorted.slice(DROPPED_COLUMNS), context.runner);
  const [looseSize, tightSize] = [groupSizes(alike, rowCount), groupSizes(ties, rowCount)];
  const neighboursOf = (row: number): number => looseSize(row) - tightSize(row);
  const usual = context.frame.sampleRows.map(neighboursOf).sort();
  const pairs = (sumOf(usual) / usual.length) * (rowCount / 2);
  if (repeated.repeats < LEAST_EXCESS * dropped.reduce((rest, index) => rest * collisionChance(index), pairs))
    return true;
  const median = usual[usual.length >> 1];
  const crowdedShare = (usual.filter((count) => count > median).length + 1) / (usual.length + 1);
  const originals = repeated.rows.filter((row, at) => row === repeated.firsts[at]);
  const crowded = originals.filter((row) => neighboursOf(row) > median).length;
  return 2 * crowded > originals.length && beatsChance(logBinomialTail(crowded, originals.length, crowdedShare), 1);
}

/** Whether the repeats are just the closest of many rows that share their most telling column and much else. */
async function shadeOff(repeated: Ties, ties: Ties, sorted: ColumnIndex[], { frame, runner }: PassContext) {
  const kept = [sorted[0], ...sorted.slice(1 + DROPPED_COLUMNS)];
  const further = (await tiedRows(kept, runner)).repeats - ties.repeats;
  return further > repeated.repeats + DEPENDENCE_MARGIN * expectedTies(kept, frame.rowCount);
}

/** Columns are often missing together, and rows that lack much then agree in little. */
function areMostlyEmpty({ rows }: Ties, indexes: ColumnIndex[]): boolean {
  const seen = Array.from(sampleRows(rows.length, GLANCED_ROWS), (at) => rows[at]);
  const usuallyMissing = sumOf(indexes.map(({ missing, present }) => missing / (missing + present)));
  const isSparse = (row: number): boolean =>
    indexes.filter(({ column }) => cellAt(column, row) === null).length > usuallyMissing + indexes.length / 3;
  return 2 * seen.filter(isSparse).length > seen.length;
}

/** `ties` are those in `columns`, and `repeated` the part of them that is in question. */
export async function areCoincidences(repeated: Ties, ties: Ties, columns: FrameColumn[], context: PassContext) {
  const sorted = rawIndexes([...columns].sort(leastCollidingFirst));
  if (areMostlyEmpty(repeated, sorted)) return true;
  return (await shadeOff(repeated, ties, sorted, context)) || areCrowded(repeated, ties, sorted, context);
}
