// Groups of columns that are one variable. Hashes of the sample pair them in a table of any width; mutual leads add
// those that are missing in different rows, or repeat too seldom for the sample to show.
import { cellAt } from "../../../column/cell.js";
import { byContent, type Frame, type FrameColumn } from "../../../frame/frame.js";
import type { ColumnIndex } from "../../../index/column-index.js";

import type { PassContext } from "../../detector.js";
import { groupBy } from "../../group-by.js";
import { logGamma } from "../../stats/gamma.js";
import { log } from "../../stats/logarithm.js";
import { beatsChance } from "../../stats/tails.js";
import { pairsOf } from "../collisions.js";
import { isMeasure, setKey } from "../column-order.js";
import { areIdentical } from "../recount/are-identical.js";
import { countDependencies } from "../recount/count-dependencies.js";
import { unforcedDuplicates } from "../repeats/unforced-duplicates.js";
import { LEAST_REPEATED_SHARE, type Lead, singleLeads } from "./leads.js";

/** A column that is a recoding of its group's representative. */
export interface Copy {
  column: FrameColumn;
  original: FrameColumn;
  identical: boolean;
  /** Where both are present: the rows, and the distinct values of either. */
  rows: number;
  levels: number;
}

/** With fewer repeats in the sample, columns are only tested for being identical: any two unique ones are one to one. */
const FEWEST_REPEATS = 4;
/** Less than a table has whose rows were all entered twice under new numbers. */
const MOST_DISTINCT_SHARE_OF_MEASURES = 0.45;

/** Equal for columns whose sampled rows fall into the same groups, whatever the labels. */
function partitionKey({ sample, column }: ColumnIndex, { sampleRows }: Frame): number | string {
  const numbering = new Uint16Array(sample.largestCode + 1);
  let [hash, groups, present, firstPresent] = [0, 0, 0, 0];
  for (let at = 0; at < sample.codes.length; at++) {
    const code = sample.codes[at];
    if (code !== 0 && present++ === 0) firstPresent = at;
    if (code !== 0) numbering[code] ||= ++groups;
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + numbering[code];
  }
  return present - groups >= FEWEST_REPEATS ? hash : `${hash} ${cellAt(column, sampleRows[firstPresent])}`;
}

function samePartitions(columns: readonly FrameColumn[], frame: Frame): FrameColumn[][] {
  const isUnique = ({ distinct, present }: ColumnIndex): boolean => distinct === present;
  const countsKey = ({ usable }: FrameColumn): string =>
    `${usable.distinct} ${usable.missing} ${isUnique(usable) ? usable.fingerprint : usable.top.counts[0]}`;
  return groupBy(columns, countsKey)
    .filter((alike) => alike.length > 1)
    .flatMap((alike) => groupBy(alike, ({ usable }) => partitionKey(usable, frame)))
    .filter((group) => group.length > 1);
}

function mutualPairs(leads: readonly Lead[]): FrameColumn[][] {
  const exact = leads
    .filter(({ disagreements }) => disagreements === 0)
    .map(({ inputs, output }) => [inputs[0], output]);

  return groupBy(exact, setKey).flatMap((directions) => (directions.length === 2 ? [directions[0]] : []));
}

/** Joins the groups that share a column. */
function connected(groups: readonly FrameColumn[][]): FrameColumn[][] {
  const groupOf = new Map<FrameColumn, FrameColumn[]>();
  for (const group of groups) {
    const parts = new Set(group.map((column) => groupOf.get(column) ?? [column]));
    const joined = [...parts].flat();
    if (parts.size > 1) for (const column of joined) groupOf.set(column, joined);
  }
  return [...new Set(groupOf.values())];
}

/** The logarithm of the number of ways to arrange the column's cells, by Stirling's formula. */
const logArrangements = ({ present, distinct, concentration }: ColumnIndex): number =>
  present * concentration.entropy * Math.LN2 - ((distinct - 1) / 2) * log((2 * Math.PI * present) / distinct);

async function asCopy(
  column: FrameColumn,
  original: FrameColumn,
  tried: number,
  context: PassContext,
): Promise<Copy[]> {
  const { runner } = context;
  const [a, b] = [original.usable, column.usable];
  const logChance = -logArrangements(b);
  if (!beatsChance(logChance, tried)) return [];
  if (await areIdentical(a, b, runner))
    return [{ column, original, identical: true, rows: a.present, levels: a.distinct }];
  // Unique columns are one to one in a table with some copied rows, too.
  const records = b.present - (await unforcedDuplicates(context));
  const mostShare =
    isMeasure(column) && isMeasure(original) ? MOST_DISTINCT_SHARE_OF_MEASURES : 1 - LEAST_REPEATED_SHARE;
  if (b.distinct > mostShare * records || !beatsChance(logChance + logGamma(b.distinct + 1), tried)) return [];
  const [{ tally, groups }] = await countDependencies([a], [b], runner);
  if (tally.exceptions > 0) return [];
  const isOnto = a.distinct === b.distinct && tally.rows === b.present && groups === b.distinct;
  const isOneToOne = isOnto || (await countDependencies([b], [a], runner))[0].tally.exceptions === 0;
  return isOneToOne ? [{ column, original, identical: false, rows: tally.rows, levels: groups }] : [];
}

/** Short labels read best, and a time is better than its spelling. Prose reads worst. */
function legibility({ role, usable: { text } }: FrameColumn): number {
  if (role === "time") return 3;
  if (!text) return 1;
  return role === "text" || text.patterns.some(({ pattern }) => pattern.includes("9") && pattern.includes(" ")) ? 0 : 2;
}

const bestOriginalFirst = (a: FrameColumn, b: FrameColumn): number =>
  a.usable.missing - b.usable.missing || legibility(b) - legibility(a) || byContent(a, b);

/** Ask for it through `context.once`. */
export async function searchRecodings(context: PassContext) {
  const { frame } = context;
  const columns = frame.columns.filter(({ type, usable }) => type !== "other" && usable.distinct > 1);
  const pairsTried = pairsOf(columns.length);
  const { leads } = await context.once(singleLeads);
  const recounts = connected([...samePartitions(columns, frame), ...mutualPairs(leads)]).flatMap((group) => {
    const [original, ...others] = group.sort(bestOriginalFirst);
    return others.map((column) => asCopy(column, original, pairsTried, context));
  });
  const copies = (await Promise.all(recounts)).flat();
  const originals = new Map(copies.map(({ column, original }) => [column, original]));
  return { copies, originals, pairsTried, isCopy: (column: FrameColumn): boolean => originals.has(column) };
}
