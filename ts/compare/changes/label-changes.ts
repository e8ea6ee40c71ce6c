// Compares two lists of labels in three steps, each on what the one before left: spellings, the set, and the mix.
import type { Cell } from "../../column/cell.js";
import { exp, log } from "../../detect/stats/logarithm.js";
import { logChiSquaredTail, logPoissonTail } from "../../detect/stats/tails.js";
import type { Candidate } from "../../report/rank-findings.js";
import { type Both, mapBoth, type Side } from "../both.js";
import { aboutValues, type ChangeContext, examplesOf, plainEvidence, shareEvidence } from "../change.js";
import type { ColumnPair } from "../column-pair.js";
import { commonestFirst, type Label, rowsOf } from "../labels.js";
import {
  effectBetween,
  effectOf,
  isBeyondChance,
  isLarge,
  isUnlikely,
  LEAST_EFFECT,
  type Share,
  scoreOf,
} from "../shares.js";
import { type LabelSet, labelsChanged, mixChange } from "./labels-changed.js";
import { labelsRespelled } from "./labels-respelled.js";
import { findRespellings, mayAllBeRespelled } from "./respellings.js";

const MOST_LISTED = 10;
/** Where more rows than this share have a label of their own, new labels are to be expected. */
const MOST_SINGLE_SHARE = 0.01;
/** Among thousands of new names, a few resemble old ones. Respellings must make this share of the new labels' rows. */
const LEAST_RESPELLED_SHARE = 0.1;
/** The chi-squared test needs this many rows of a label to be expected in each table. */
const FEWEST_EXPECTED = 5;

const totalsOf = (labels: readonly Label[]): Both<number> => ({
  before: rowsOf(labels, "before"),
  after: rowsOf(labels, "after"),
});

const sharesOf = (some: readonly Label[], totals: Both<number>): Both<Share> =>
  mapBoth(totals, (of, side) => ({ count: rowsOf(some, side), of }));

const listOf = (labels: readonly Label[]): { count: number; values: Cell[] } => ({
  count: labels.length,
  values: commonestFirst(labels)
    .slice(0, MOST_LISTED)
    .map(({ value }) => value),
});

const examplesAmong = (labels: readonly Label[], pair: ColumnPair, context: ChangeContext): Promise<number[]> =>
  examplesOf({ index: pair.values.after, codes: labels.map(({ code }) => code) }, context);

/**
 * The labels that only one table has, if chance does not explain them. Were the rows dealt at random, a rare label would
 * often fall in one table alone. So either far more labels do so than their counts predict, or each must stand alone.
 */
function onlyIn(side: Side, labels: readonly Label[], { tried }: ChangeContext): Label[] {
  const totals = totalsOf(labels);
  const own = labels.filter((label) => label[side] === label.before + label.after);
  const logShare = log(totals[side] / (totals.before + totals.after));
  const expected = labels.reduce((sum, { before, after }) => sum + exp((before + after) * logShare), 0);
  if (isUnlikely(logPoissonTail(own.length, expected), tried)) return own;
  // The test depends on the count alone, and thousands of rare labels share a few counts.
  const standsAlone = (count: number): boolean =>
    isBeyondChance(
      mapBoth(totals, (of, each) => ({ count: each === side ? count : 0, of })),
      tried * labels.length,
    );
  const counts = new Set([...new Set(own.map((label) => label[side]))].filter(standsAlone));
  return own.filter((label) => counts.has(label[side]));
}

/** Gives the labels with each new spelling counted under its old one. */
async function respell(pair: ColumnPair, labels: Label[], context: ChangeContext): Promise<[Label[], Candidate?]> {
  if (!pair.values.after.text) return [labels];
  const unlikely = new Set(onlyIn("after", labels, context));
  if (unlikely.size === 0 && !mayAllBeRespelled(labels)) return [labels];
  const { pairs = [], difference } = findRespellings(labels) ?? {};
  if (!difference) return [labels];
  const totals = totalsOf(labels);
  const spellings = pairs.map(({ to }) => to);
  const shares = sharesOf(spellings, totals);
  // Every row respelled is no chance, however few the rows.
  const isWhole = shares.after.count === totals.after && pairs.length > 1;
  const isTelling = spellings.some((label) => unlikely.has(label)) && isBeyondChance(shares, context.tried);
  const isCoincidence = shares.after.count < LEAST_RESPELLED_SHARE * rowsOf([...unlikely], "after");
  if (!isWhole && (!isTelling || isCoincidence)) return [labels];

  const merged = new Map(labels.map((label) => [label, { ...label }]));
  for (const { from, to } of pairs) {
    (merged.get(from) as Label).after += to.after;
    merged.delete(to);
  }
  const commonest = pairs.toSorted((a, b) => b.to.after - a.to.after).slice(0, MOST_LISTED);
  const evidence = {
    ...shareEvidence(shares, await examplesAmong(spellings, pair, context)),
    count: pairs.length,
    respellings: commonest.map(({ from, to }) => ({ from: from.value, to: to.value })),
    difference,
  };
  const score = scoreOf(effectOf(shares), 74, 90);
  return [[...merged.values()], labelsRespelled.found({ ...aboutValues(pair), severity: "problem", score, evidence })];
}

async function turnover(pair: ColumnPair, labels: Label[], context: ChangeContext): Promise<[Label[], Candidate?]> {
  const totals = totalsOf(labels);
  const isOpen = labels.filter(({ before }) => before === 1).length > MOST_SINGLE_SHARE * totals.before;
  const sets = mapBoth(totals, (_, side) => {
    const own = onlyIn(side, labels, context);
    const effect = effectOf(sharesOf(own, totals));
    // A closed set's new label breaks whatever reads it, however rare it is.
    return effect >= LEAST_EFFECT || (side === "after" && !isOpen) ? { own, effect } : { own: [], effect: 0 };
  });
  const { before: gone, after: added } = mapBoth(sets, ({ own }, side): LabelSet | undefined =>
    own.length > 0 ? { ...listOf(own), share: sharesOf(own, totals)[side] } : undefined,
  );
  if (!gone && !added) return [labels];
  const effect = Math.max(sets.before.effect, sets.after.effect);
  const examples = added && (await examplesAmong(sets.after.own, pair, context));
  const finding = labelsChanged.found({
    ...aboutValues(pair),
    severity: isOpen ? "note" : "warning",
    score: isOpen ? scoreOf(effect, 30, 50) : scoreOf(effect, added ? 64 : 54, 84),
    evidence: { ...plainEvidence(totals.after, examples), added, gone },
  });
  return [labels.filter(({ before, after }) => before > 0 && after > 0), finding];
}

/** Many labels may each move a little. Gives those that rose, if the whole mix moved by more than its noise. */
function risenTogether(labels: readonly Label[], totals: Both<number>, tried: number): Label[] | undefined {
  const rows = totals.before + totals.after;
  const fewest = (FEWEST_EXPECTED * rows) / Math.min(totals.before, totals.after);
  const common = labels.filter(({ before, after }) => before + after >= fewest);
  const gapOf = ({ before, after }: Label): number => after / totals.after - before / totals.before;
  const squared = common.reduce(
    (sum, label) => sum + (gapOf(label) * gapOf(label) * rows) / (label.before + label.after),
    0,
  );
  const noise = 1 / totals.before + 1 / totals.after;
  // For two labels, this distance is Cohen's h.
  if (squared - common.length * noise < LEAST_EFFECT * LEAST_EFFECT) return undefined;
  if (!isUnlikely(logChiSquaredTail(squared / noise, common.length), tried)) return undefined;
  const risen = common.filter((label) => gapOf(label) > 0);
  return risen.length > 0 && effectOf(sharesOf(risen, totals)) >= LEAST_EFFECT ? risen : undefined;
}

function mix(pair: ColumnPair, labels: readonly Label[], { tried }: ChangeContext): Candidate | undefined {
  const totals = totalsOf(labels);
  const sharedPart = Math.min(totals.before / pair.values.before.present, totals.after / pair.values.after.present);
  // Where most rows have a label that the other table lacks, the mix of the rest is no news.
  if (sharedPart < 0.5) return undefined;
  const [single] = labels
    .filter(({ before, after }) => effectBetween(before / totals.before, after / totals.after) >= LEAST_EFFECT)
    .map((label) => ({ label, shares: sharesOf([label], totals) }))
    .filter(({ shares }) => isBeyondChance(shares, tried * labels.length))
    .map(({ label, shares }) => ({ label, effect: Number(effectOf(shares).toFixed(9)) }))
    .sort((a, b) => b.effect - a.effect || a.label.before - b.label.before);
  const moved = single ? [single.label] : risenTogether(labels, totals, tried);
  if (!moved) return undefined;
  const shares = sharesOf(moved, totals);
  const effect = effectOf(shares);
  return mixChange.found({
    ...aboutValues(pair),
    severity: isLarge(effect) ? "warning" : "note",
    score: scoreOf(effect, 42, 72),
    evidence: { ...shareEvidence(shares), ...listOf(moved), ...(sharedPart < 1 && { amongShared: true }) },
  });
}

/** `areNames`: identifiers and prose, whose values are expected to be new. */
export async function labelChanges(
  pair: ColumnPair,
  labels: Label[],
  areNames: boolean,
  context: ChangeContext,
): Promise<Candidate[]> {
  const [respelled, spelling] = await respell(pair, labels, context);
  const [shared, set] = areNames ? [respelled] : await turnover(pair, respelled, context);
  return [spelling, set, mix(pair, shared, context)].filter((finding) => finding !== undefined);
}
