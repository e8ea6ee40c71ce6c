// Values that are ordinary for their column but far from the rest of their group. That can only happen where groups
// differ far more than their members do, which the sample shows; the groups' ends are then read from every row.
import type { Codes } from "../../column/chunk.js";
import { type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import type { NumberCol } from "../../column/typed-col.js";
import { byContent, type FrameColumn } from "../../frame/frame.js";
import { sampleRows } from "../../index/sample-rows.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { PassContext } from "../detector.js";
import { farValues } from "./far-values.js";

export interface FarInGroup {
  code: number;
  /** One for each row. */
  far: number[];
  restMin: number;
  restMax: number;
}

export interface GroupOutliers {
  measure: FrameColumn;
  group: FrameColumn;
  /** The finite rows that have a group. */
  rows: number;
  found: FarInGroup[];
}

interface GroupEnds {
  count: number;
  highest: Float64Array;
  /** Negated. */
  lowest: Float64Array;
}

const groupEnds = defineKernel<{ column: NumberColumn; codes: Codes; groups: number; depth: number }, GroupEnds[]>(
  "group_ends",
);

const MOST_GROUPS = 100;
const FEWEST_GROUP_ROWS = 20;
const SCREENED_ROWS = 512;
const MOST_PAIRS = 4000;
const MOST_RECOUNTS = 8;
/** The share of the variance of the measure's ranks that the groups must explain. */
const LEAST_EXPLAINED = 0.6;
const DEPTH = 48;
/** Every group is another try. */
const STRICTNESS = 1.5;

/** On ranks, so that the outliers themselves cannot hide the groups. Corrected for the number of groups. */
function explainedBy({ usable: group }: FrameColumn, { usable: measure }: FrameColumn, places: Uint32Array): number {
  const [sums, counts] = [new Float64Array(group.distinct + 1), new Float64Array(group.distinct + 1)];
  let [rows, sum, squares] = [0, 0, 0];
  for (const place of places) {
    const rank = measure.sample.codes[place];
    const code = group.sample.codes[place];
    if (rank === 0 || code === 0) continue;
    sums[code] += rank;
    counts[code]++;
    rows++;
    sum += rank;
    squares += rank * rank;
  }
  const between = sums.reduce((total, part, code) => total + (part * part) / (counts[code] || 1), 0);
  const within = (squares - between) / Math.max(1, rows - group.distinct);
  return 1 - within / ((squares - (sum * sum) / rows) / (rows - 1));
}

function sampledByGroup({ usable: group }: FrameColumn, { usable: measure }: FrameColumn): number[][] {
  const members = Array.from({ length: group.distinct + 1 }, (): number[] => []);
  measure.sample.values.forEach((value, place) => {
    if (Number.isFinite(value)) members[group.sample.codes[place]].push(value);
  });
  return members.slice(1);
}

function farInGroup({ count, highest, lowest }: GroupEnds, sampled: number[], code: number): FarInGroup | undefined {
  if (sampled.length < FEWEST_GROUP_ROWS) return undefined;
  const ascending = Float64Array.from(sampled).sort();
  const [lower, median, upper] = [1, 2, 3].map((quarter) => ascending[(ascending.length * quarter) >> 2]);
  const spread = upper - lower;
  if (spread === 0) return undefined;
  const body = { rows: count, spread, scale: Math.max(spread, Math.min(Math.abs(median), 4 * spread)) };
  const farAt = (end: Float64Array, middle: number): number =>
    farValues({ values: [...end], counts: Array.from(end, () => 1), median: middle, ...body }, STRICTNESS);
  const [above, below] = [farAt(highest, median), farAt(lowest, -median)];
  const far = [...highest.subarray(0, above), ...lowest.subarray(0, below).map((value) => 0 - value)];
  return far.length > 0 ? { code, far, restMin: 0 - lowest[below], restMax: highest[above] } : undefined;
}

async function recount(measure: FrameColumn, group: FrameColumn, runner: Runner): Promise<GroupOutliers> {
  const column = numberColumn(measure.usable.column as NumberCol);
  const request = { column, codes: await group.usable.codes(), groups: group.usable.distinct, depth: DEPTH };
  const ends = await runner.run(groupEnds, request);
  const sampled = sampledByGroup(group, measure);
  const found = ends.flatMap((end, at) => farInGroup(end, sampled[at], at + 1) ?? []);
  return { measure, group, rows: ends.reduce((rows, { count }) => rows + count, 0), found };
}

/** Tries each measure within the grouping that explains it best. */
export async function groupOutliers(
  measures: readonly FrameColumn[],
  { frame, runner }: PassContext,
): Promise<{ outliers: GroupOutliers[]; pairsLeftOut: number }> {
  const isGrouping = ({ role, usable: { distinct, present } }: FrameColumn): boolean =>
    (role === "dimension" || role === "flag") &&
    distinct > 1 &&
    distinct <= Math.min(MOST_GROUPS, present / FEWEST_GROUP_ROWS);
  const groupings = frame.columns.filter(isGrouping).sort(byContent);
  const tried = groupings.slice(0, Math.ceil(MOST_PAIRS / measures.length));
  const places = sampleRows(frame.sampleRows.length, SCREENED_ROWS);
  const pairs: { measure: FrameColumn; group: FrameColumn; explained: number }[] = [];
  for (const measure of tried.length > 0 ? measures : []) {
    const scores = tried.map((group) => explainedBy(group, measure, places) || 0);
    const explained = Math.max(...scores);
    if (explained >= LEAST_EXPLAINED) pairs.push({ measure, group: tried[scores.indexOf(explained)], explained });
    await runner.pause();
  }
  pairs.sort((a, b) => b.explained - a.explained || byContent(a.measure, b.measure));
  const kept = pairs.slice(0, MOST_RECOUNTS);
  const recounted = await Promise.all(kept.map(({ measure, group }) => recount(measure, group, runner)));
  return {
    outliers: recounted.filter(({ found }) => found.length > 0),
    pairsLeftOut: (groupings.length - tried.length) * measures.length + pairs.length - kept.length,
  };
}
