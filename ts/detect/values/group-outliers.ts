// Values that are ordinary for their column but far from the rest of their group. That can only happen where groups
// differ far more than their members do, which the sample shows; the groups' ends are then read from every row.

import type { Codes } from "../../column/chunk.js";
import { type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import type { NumberCol } from "../../column/typed-col.js";
import { rowsIn } from "../../frame/ends.js";
import { byContent, type FrameColumn } from "../../frame/frame.js";
import { sampleRows } from "../../index/sample-rows.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { PassContext } from "../detector.js";
import { farValues, scaleOf } from "./far-values.js";

export interface FarInGroup {
  code: number;
  /** One for each row, each end's extreme first. */
  far: { value: number; row: number }[];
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

/** Descending. */
interface End {
  values: Float64Array;
  rows: Uint32Array;
}

interface GroupEnds {
  count: number;
  highest: End;
  /** Negated. */
  lowest: End;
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
/** The values that are read from each end of a group: its far ones, and the tail that they are judged against. */
const DEPTH = 48;
const ONE_ROW_EACH = new Uint8Array(DEPTH).fill(1);
/** Every group is another try. */
const STRICTNESS = 1.5;

/** On ranks, so that the outliers themselves cannot hide the groups. Corrected for the number of groups. */
function explainedBy({ usable: group }: FrameColumn, { usable: measure }: FrameColumn, places: Uint32Array): number {
  const ranks = measure.sample.codes;
  const codes = group.sample.codes;
  const sums = new Float64Array(group.distinct + 1);
  const counts = new Float64Array(group.distinct + 1);
  let rows = 0;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < places.length; at++) {
    const rank = ranks[places[at]];
    const code = codes[places[at]];
    if (rank === 0 || code === 0) continue;
    sums[code] += rank;
    counts[code]++;
    rows++;
    sum += rank;
    squares += rank * rank;
  }
  let between = 0;
  for (let code = 1; code < sums.length; code++) between += (sums[code] * sums[code]) / (counts[code] || 1);
  const within = (squares - between) / Math.max(1, rows - group.distinct);
  return 1 - within / ((squares - (sum * sum) / rows) / (rows - 1));
}

function sampledByGroup({ usable: group }: FrameColumn, { usable: measure }: FrameColumn): number[][] {
  const members = Array.from({ length: group.distinct + 1 }, (): number[] => []);
  const { values } = measure.sample;
  const { codes } = group.sample;
  for (let at = 0; at < values.length; at++) if (Number.isFinite(values[at])) members[codes[at]].push(values[at]);
  return members.slice(1);
}

function farInGroup({ count, highest, lowest }: GroupEnds, sampled: number[], code: number): FarInGroup | undefined {
  if (sampled.length < FEWEST_GROUP_ROWS) return undefined;
  const ascending = new Float64Array(sampled).sort();
  const [lower, median, upper] = [1, 2, 3].map((quarter) => ascending[(ascending.length * quarter) >> 2]);
  const spread = upper - lower;
  if (spread === 0) return undefined;
  const body = { rows: count, spread, scale: scaleOf(median, spread), counts: ONE_ROW_EACH };
  // Adding 0 keeps a negated 0 from becoming -0.
  const farAt = ({ values, rows }: End, sign: number): FarInGroup["far"] => {
    const length = farValues({ values, median: sign * median, ...body }, STRICTNESS);
    return Array.from({ length }, (_, at) => ({ value: sign * values[at] + 0, row: rows[at] }));
  };
  const above = farAt(highest, 1);
  const below = farAt(lowest, -1);
  if (above.length + below.length === 0) return undefined;
  const far = [...above, ...below];
  return { code, far, restMin: 0 - lowest.values[below.length], restMax: highest.values[above.length] };
}

async function recount(measure: FrameColumn, group: FrameColumn, runner: Runner): Promise<GroupOutliers> {
  const column = numberColumn(measure.usable.column as NumberCol);
  const request = { column, codes: await group.usable.codes(), groups: group.usable.distinct, depth: DEPTH };
  const ends = await runner.run(groupEnds, request);
  const sampled = sampledByGroup(group, measure);
  const found = ends.flatMap((end, at) => farInGroup(end, sampled[at], at + 1) ?? []);
  return { measure, group, rows: rowsIn(ends), found };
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
