// Which columns are the only difference between two rows. Such rows agree in all of at least one of any two disjoint
// sets of columns, so two searches for ties find them, however wide the table is.
import type { FrameColumn } from "../../../frame/frame.js";
import type { PassContext } from "../../detector.js";
import { collisionChance, leastCollidingFirst, pairsOf } from "../collisions.js";
import { finestFirst } from "../column-order.js";
import { rawIndexes } from "../indexes.js";
import { isUnique, tiedRows } from "../recount/tied-rows.js";
import { viewOfRows } from "../row-view.js";

const MOST_COMPARED_PAIRS = 500;
/** A set takes columns until chance would tie this few pairs of rows in it. */
const FEW_PAIRS = 10;
/** Where a set ties more pairs by chance, copied rows cannot be told from those. */
const MOST_PAIRS_PER_ROW = 0.5;

interface ColumnSet {
  columns: FrameColumn[];
  /** The pairs of rows that chance would tie in them. */
  pairs: number;
}

function disjointSets(columns: readonly FrameColumn[], rowCount: number): ColumnSet[] {
  const [first, second] = [0, 1].map((): ColumnSet => ({ columns: [], pairs: pairsOf(rowCount) }));
  for (const column of [...columns].sort(leastCollidingFirst)) {
    const weaker = first.pairs >= second.pairs ? first : second;
    if (weaker.pairs <= FEW_PAIRS) break;
    weaker.columns.push(column);
    weaker.pairs *= collisionChance(column.raw);
  }
  return [first, second];
}

/**
 * The columns that alone tell some tied rows apart, the one that does so most often first. It is undefined where the
 * columns have too few combinations to tell.
 */
export async function differingColumns(columns: readonly FrameColumn[], { frame, runner }: PassContext) {
  const unique = columns.filter(({ raw }) => isUnique(raw));
  // Any two rows differ in every unique column.
  if (unique.length > 0) return unique.length === 1 ? unique : [];
  const sets = disjointSets(columns, frame.rowCount);
  const mostPairs = Math.max(MOST_COMPARED_PAIRS, MOST_PAIRS_PER_ROW * frame.rowCount);
  if (sets.some(({ pairs }) => pairs > mostPairs)) return undefined;
  const searches = sets.map((set) => tiedRows(rawIndexes(set.columns), runner));
  const pairs = (await Promise.all(searches)).flatMap(({ rows, firsts, repeats }) => {
    const chosen: number[] = [];
    const stride = Math.ceil(repeats / MOST_COMPARED_PAIRS);
    for (let at = rows.length - 1; at >= 0 && repeats > 0; at -= stride) {
      if (rows[at] !== firsts[at]) chosen.push(firsts[at], rows[at]);
    }
    return chosen;
  });
  const view = viewOfRows(Uint32Array.from(pairs), runner);
  const codes = await Promise.all(rawIndexes(columns).map(view.codes));
  const tallies = new Map<FrameColumn, number>();
  for (let at = 0; at < pairs.length; at += 2) {
    const differs = (column: Uint16Array): boolean => column[at] !== column[at + 1];
    const position = codes.findIndex(differs);
    if (position < 0 || position !== codes.findLastIndex(differs)) continue;
    tallies.set(columns[position], (tallies.get(columns[position]) ?? 0) + 1);
  }
  return [...tallies].sort(([a, first], [b, second]) => second - first || finestFirst(a, b)).map(([column]) => column);
}
