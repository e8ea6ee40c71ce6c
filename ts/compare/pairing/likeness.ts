// Whether two columns with different names hold the same thing.
import type { Cell } from "../../column/cell.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { Both } from "../both.js";
import { familyOf } from "../column-pair.js";
import { cumulativeOf } from "../cumulative.js";
import { topCounts } from "../labels.js";

/** A column's content in a few numbers, so that many pairs can be tried. */
export interface Sketch {
  column: FrameColumn;
  family: string;
  /** Of text: the commonest labels, and the commonest patterns. */
  labels: Map<Cell, number>;
  patterns: Map<Cell, number>;
}

export function sketchOf(column: FrameColumn): Sketch {
  const { usable } = column;
  const patterns = new Map(usable.text?.patterns.map(({ pattern, count }) => [pattern, count]));
  return { column, family: familyOf(usable), labels: usable.text ? topCounts(usable) : new Map(), patterns };
}

const PERCENTS = [50, 5, 95, 25, 75, 15, 85, 35, 65];
/** Two samples of one column seldom differ by more than this over the root of their size. */
const CHANCE_DISTANCE = 1.6;
const MOST_DISTANCE = 0.1;
/** However few the rows, columns this far apart are not taken for one. */
const MOST_CHANCE_DISTANCE = 0.35;

function numberDistance(before: ColumnIndex, after: ColumnIndex, most: number): number {
  if (!before.numbers || !after.numbers) return 1;
  let distance = 0;
  for (let at = 0; at < PERCENTS.length && distance <= most; at++) {
    for (const cut of [before.numbers.percentiles[PERCENTS[at]], after.numbers.percentiles[PERCENTS[at]]]) {
      distance = Math.max(distance, Math.abs(cumulativeOf(before).atMost(cut) - cumulativeOf(after).atMost(cut)));
    }
  }
  return distance;
}

/** The share of the listed rows that the other column has no match for. */
function countDistance({ before, after }: Both<Sketch>, list: "labels" | "patterns"): number {
  const shareIn = (sketch: Sketch, key: Cell): number => (sketch[list].get(key) ?? 0) / sketch.column.usable.present;
  let [shared, listed] = [0, 0];
  for (const key of before[list].keys()) {
    shared += Math.min(shareIn(before, key), shareIn(after, key));
    listed += shareIn(before, key);
  }
  return listed > 0 ? 1 - shared / listed : 1;
}

function textDistance(sketches: Both<Sketch>): number {
  const [before, after] = [sketches.before.column.usable, sketches.after.column.usable];
  const byLabels = countDistance(sketches, "labels");
  if (!before.text || !after.text || [before, after].some(({ distinct, present }) => distinct <= present / 2)) {
    return byLabels;
  }
  const [first, second] = [before.text.meanLength, after.text.meanLength];
  return Math.min(byLabels, countDistance(sketches, "patterns") + Math.abs(first - second) / Math.max(first, second));
}

/** From 0 for the same content to 1, or undefined where the two are too far apart to be one column. */
export function contentDistance(sketches: Both<Sketch>): number | undefined {
  const [before, after] = [sketches.before.column.usable, sketches.after.column.usable];
  if (sketches.before.family !== sketches.after.family || before.present === 0 || after.present === 0) return undefined;
  const byChance = CHANCE_DISTANCE * Math.sqrt(1 / before.present + 1 / after.present);
  const most = Math.min(MOST_CHANCE_DISTANCE, MOST_DISTANCE + byChance);
  const distance = before.text ? textDistance(sketches) : numberDistance(before, after, most);
  return distance <= most ? distance : undefined;
}
