// Keys of two to four columns: screened on the sample, then on slices of whole groups, then counted on all rows.
import type { FrameColumn } from "../../../frame/frame.js";
import { subsets } from "../../../frame/subsets.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import { groupBy } from "../../group-by.js";
import { logIncompleteGamma } from "../../stats/gamma.js";
import { beatsChance } from "../../stats/tails.js";
import { collisionChance } from "../collisions.js";
import { finestFirst, isMeasure, labelsFirst } from "../column-order.js";
import { searchRecodings } from "../dependencies/search-recodings.js";
import { rawIndexes } from "../indexes.js";
import { beyond } from "../pass-coverage.js";
import { type Ties, tiedRows } from "../recount/tied-rows.js";
import { unforcedDuplicates } from "../repeats/unforced-duplicates.js";
import { type RowView, sampleView, valueSlice } from "../row-view.js";
import { combinationsOf, type KeyCandidate, keyCandidates, MOST_SHARE_OF_CHANCE } from "./key-candidates.js";

export interface CompositeKey {
  columns: FrameColumn[];
  ties: Ties;
}

const screenKeys = defineKernel<
  { columns: Uint16Array[]; trials: { columns: Uint16Array; allowed: number }[] },
  Uint32Array
>("screen_keys");

/** By the size of the key: the columns that are tried. */
const MOST_COLUMNS = [0, 0, 48, 20, 12];
const MOST_TRIALS = 300;
const MOST_SLICES = 4;
const SLICE_ROWS = 8192;
const MOST_RECOUNTS = 3;
/** A value is crowded with this many times the mean number of rows. */
const CROWDED = 8;
const MOST_CROWDED_VALUES = 4;
const SPARED_VALUES = 8;
/** A column with fewer repeats is a near key itself, and any second column would complete it. */
const MOST_DISTINCT_SHARE = 0.95;

function canBePart(column: FrameColumn, rowCount: number): boolean {
  const { distinct, missing, levels, numbers } = column.raw;
  if (column.type === "other" || missing > 0 || distinct < 2) return false;
  if (!isMeasure(column)) return distinct <= MOST_DISTINCT_SHARE * rowCount;
  // Coordinates and numbered things can pass for measures.
  return distinct <= rowCount / 2 && (levels !== undefined || numbers?.decimals === 0);
}

/** The candidates whose repeats in the view are in proportion to what they allow. */
async function screen(candidates: KeyCandidate[], view: RowView, context: PassContext): Promise<KeyCandidate[]> {
  if (candidates.length === 0) return [];
  const columns = [...new Set(candidates.flatMap((candidate) => candidate.columns))];
  const share = view.size / context.frame.rowCount;
  const trials = candidates.map((candidate) => ({
    columns: Uint16Array.from(candidate.columns, (column) => columns.indexOf(column)),
    allowed: Math.min(candidate.allowed, Math.ceil(2 * share * candidate.allowed)),
  }));
  const codes = await Promise.all(rawIndexes(columns).map(view.codes));
  const repeats = await context.runner.run(screenKeys, { columns: codes, trials });
  return candidates.filter((_, at) => repeats[at] <= trials[at].allowed);
}

/**
 * A row of each of a few values with very many rows. Chance repeats gather there, and a slice would seldom draw one.
 * The very commonest are left out, since a near key's own faults, such as a default id, gather in those.
 */
function crowdedRows({ top, present, distinct }: ColumnIndex): Uint32Array {
  const fewestRows = (CROWDED * present) / distinct;
  const isCrowded = (count: number): boolean => count >= fewestRows && count <= SLICE_ROWS / MOST_CROWDED_VALUES;
  const crowded = top.firstRows.filter((_, rank) => rank >= SPARED_VALUES && isCrowded(top.counts[rank]));
  return crowded.slice(0, MOST_CROWDED_VALUES);
}

async function survivorsOf(candidates: KeyCandidate[], slices: Map<FrameColumn, RowView>, context: PassContext) {
  const { frame, runner } = context;
  const sampled = await screen(candidates, sampleView(frame), context);
  if (frame.sampleRows.length === frame.rowCount) return { survivors: sampled, leftOut: 0 };
  const pivotOf = ({ columns }: KeyCandidate): FrameColumn => [...columns].sort(finestFirst)[0];
  const groups = groupBy(sampled, pivotOf);
  const sliced = groups.slice(0, MOST_SLICES).map(async (group) => {
    const pivot = pivotOf(group[0]);
    const slice = slices.get(pivot) ?? (await valueSlice(pivot.raw, SLICE_ROWS, runner, crowdedRows(pivot.raw)));
    slices.set(pivot, slice);
    return screen(group, slice, context);
  });
  const kept = new Set((await Promise.all(sliced)).flat());
  return {
    survivors: sampled.filter((candidate) => kept.has(candidate)),
    leftOut: groups.slice(MOST_SLICES).flat().length,
  };
}

/** Whether each column removes more repeats than chance would. One that merely breaks a few ties is no part of a key. */
async function needsEveryColumn(key: CompositeKey, duplicates: number, tried: number, context: PassContext) {
  const repeats = Math.max(0, key.ties.repeats - duplicates);
  const isBeyondChance = (expected: number): boolean =>
    repeats <= MOST_SHARE_OF_CHANCE * expected && beatsChance(logIncompleteGamma(repeats + 1, expected).upper, tried);
  for (const rest of subsets(key.columns, key.columns.length - 1)) {
    const chance = collisionChance((key.columns.find((column) => !rest.includes(column)) as FrameColumn).raw);
    const pairsAmong = (tied: number, groups: number): number => (tied * (tied / groups + 1)) / 2;
    const { rowCount } = context.frame;
    const mostGroups = Math.min(rowCount, combinationsOf(rest));
    if (isBeyondChance(chance * pairsAmong(beyond(rowCount - duplicates, mostGroups), mostGroups))) continue;
    const ties = await tiedRows(rawIndexes(rest), context.runner);
    const groups = Math.max(1, ties.rows.length - ties.repeats);
    if (!isBeyondChance(chance * pairsAmong(beyond(ties.repeats, duplicates), groups))) return false;
  }
  return true;
}

/** Minimal keys, the smallest and likeliest first. Ask for it through `context.once`. */
export async function compositeKeys(context: PassContext) {
  const { frame, runner } = context;
  const { rowCount } = frame;
  const [duplicates, { isCopy }] = await Promise.all([unforcedDuplicates(context), context.once(searchRecodings)]);
  const parts = frame.columns.filter((column) => canBePart(column, rowCount) && !isCopy(column)).sort(labelsFirst);
  const keys: CompositeKey[] = [];
  const slices = new Map<FrameColumn, RowView>();
  const counts = { setsTried: 0, setsLeftOut: 0, columnsLeftOut: beyond(parts.length, MOST_COLUMNS[2]) };
  for (let size = 2; size < MOST_COLUMNS.length; size++) {
    const columns = parts.slice(0, MOST_COLUMNS[size]);
    const { candidates, tried } = keyCandidates({ columns, size, rowCount, duplicates, known: keys });
    counts.setsTried += tried;
    counts.setsLeftOut += beyond(candidates.length, MOST_TRIALS);
    const { survivors, leftOut } = await survivorsOf(candidates.slice(0, MOST_TRIALS), slices, context);
    counts.setsLeftOut += leftOut + beyond(survivors.length, MOST_RECOUNTS);
    // A larger key beside a smaller one is news only where it fails.
    const fewestRepeats = keys.length > 0 ? Math.min(...keys.map(({ ties }) => ties.repeats)) + 1 : 0;
    const recounts = survivors.slice(0, MOST_RECOUNTS).map(async ({ columns, allowed }) => {
      const key = { columns, ties: await tiedRows(rawIndexes(columns), runner) };
      const isInRange = key.ties.repeats >= fewestRepeats && key.ties.repeats <= allowed;
      return isInRange && (await needsEveryColumn(key, duplicates, tried, context)) ? [key] : [];
    });
    keys.push(...(await Promise.all(recounts)).flat().sort((a, b) => a.ties.repeats - b.ties.repeats));
  }
  return { keys, counts };
}
