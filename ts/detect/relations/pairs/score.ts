// A pair's exact scores on the sample, the measure that describes it best, and how likely chance is to give that.
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import type { AssociationMeasure } from "../../finding.js";
import { logChiSquaredTail, logCorrelationTail, logExplainedTail, logNormalTail } from "../../stats/tails.js";
import { inShares } from "../message.js";
import { isTwoValued, type KernelVariable, type Variable } from "../variables.js";

/** Rust's `PairScore`, which documents the fields. */
export interface PairScore {
  rows: number;
  levelsA: number;
  levelsB: number;
  variedA: number;
  variedB: number;
  pearson: number;
  spearman: number;
  xiToB: number;
  xiToA: number;
  smoothXi: number;
  byGroup: number;
  byGroupCorrected: number;
  rankShare: number;
  likelihood: number;
  measure: AssociationMeasure;
  value: number;
}

export type Pair = readonly [Variable, Variable];

export interface Link {
  /** The input, where the measure has a direction: the groups of eta, or what xi's other side is a function of. */
  from: Variable;
  to: Variable;
  measure: AssociationMeasure;
  /** As the textbook defines the measure. */
  value: number;
  /** On the scale of a correlation, less what chance gives. A few far values can neither make it nor hide it. */
  strength: number;
  score: PairScore;
  /** The logarithm of the chance of so strong a link, if only this share of the rows were independent. */
  logTail(independentShare: number): number;
}

const scorePairs = defineKernel<{ variables: KernelVariable[]; pairs: Uint32Array }, PairScore[]>("score_pairs");

export const scoresOf = (context: PassContext, pairs: readonly Pair[]): Promise<PairScore[]> =>
  inShares(
    context,
    pairs,
    (pair, message) => pair.map((side) => message.valuesOf(side)),
    (share, variables) => context.runner.run(scorePairs, { pairs: new Uint32Array(share.flat()), variables }),
  );

export const linksOf = async (context: PassContext, pairs: readonly Pair[]): Promise<Link[]> =>
  (await scoresOf(context, pairs)).map((score, at) => linkOf(pairs[at], score));

export const isCorrelation = ({ measure }: Pick<Link, "measure">): boolean =>
  measure === "pearson" || measure === "spearman";

/** In a column that is nearly all one value, only the other rows are evidence: two such columns can meet by luck. */
export const informativeRows = (rows: number, varied: number): number => Math.min(rows, 3 * varied);

/** A less familiar measure is stated only where it is this much stronger. */
const PLAINER_MARGIN = 0.1;

/** A link's strength is at most this many times that of its ranks, so that a few far values cannot make one. */
const MOST_OVER_RANKS = 1.5;

/** In a sparse table the G statistic runs up to this many times its degrees of freedom by chance. */
const MOST_SPARSE_INFLATION = 1.4;

/** Xi's variance times the rows, by chance: from no ties up to two values. */
const XI_VARIANCE = { untied: 0.4, tied: 1 };
const FEWEST_UNTIED_LEVELS = 20;

/** Under this, xi shows no curve that a person could see. Nor does the part of it beyond what holds over a stride. */
const LEAST_XI = 0.12;
const MOST_OVER_SMOOTH = 1.2;

const borneOut = (byValues: number, byRanks: number): number =>
  Math.max(byRanks, Math.min(byValues, byRanks * MOST_OVER_RANKS));

function correlationLink([from, to]: Pair, score: PairScore): Link {
  const { pearson, spearman } = score;
  const measure =
    Math.abs(spearman) > Math.abs(pearson) + PLAINER_MARGIN / 2 || pearson * spearman < 0 ? "spearman" : "pearson";
  const value = score[measure];
  const logTail = (share: number): number => {
    const rows = share * informativeRows(score.rows, Math.min(score.variedA, score.variedB));
    // The t test alone would call a perfect order of five rows impossible.
    return logCorrelationTail(spearman * (1 - 1 / rows), rows);
  };
  const strength = borneOut(pearson * spearman > 0 ? Math.abs(pearson) : 0, Math.abs(spearman));
  return { from, to, measure, value, strength, score, logTail };
}

function curveLink([a, b]: Pair, score: PairScore): Link {
  const isToB = score.xiToB >= score.xiToA;
  const [from, to] = isToB ? [a, b] : [b, a];
  const [value, levels, varied] = isToB
    ? [score.xiToB, score.levelsB, score.variedB]
    : [score.xiToA, score.levelsA, score.variedA];
  const isUntied = levels >= FEWEST_UNTIED_LEVELS && varied > score.rows * 0.8;
  const variance = isUntied ? XI_VARIANCE.untied : XI_VARIANCE.tied;
  const logTail = (share: number): number =>
    logNormalTail(value * Math.sqrt((share * informativeRows(score.rows, varied)) / variance));
  const smooth = Math.min(value, score.smoothXi * MOST_OVER_SMOOTH);
  return { from, to, measure: "xi", value, strength: smooth >= LEAST_XI ? Math.sqrt(smooth) : 0, score, logTail };
}

function groupLink([a, b]: Pair, score: PairScore): Link {
  const { rows, levelsA, levelsB, byGroup: value, byGroupCorrected: strength, rankShare } = score;
  if (a.grouped && b.grouped) {
    const inflation = Math.min(MOST_SPARSE_INFLATION, 1 + (2 * levelsA * levelsB) / rows);
    const degrees = (levelsA - 1) * (levelsB - 1);
    const logTail = (share: number): number =>
      degrees > 0 ? logChiSquaredTail((share * score.likelihood) / inflation, degrees) : 0;
    const [from, to] = levelsA >= levelsB ? [a, b] : [b, a];
    return { from, to, measure: "cramers-v", value, strength, score, logTail };
  }
  const [from, to, levels, varied] = a.grouped ? [a, b, levelsA, score.variedB] : [b, a, levelsB, score.variedA];
  const logTail = (share: number): number =>
    logExplainedTail(rankShare, levels - 1, share * informativeRows(rows, varied) - levels);
  const byChance = (levels - 1) / (rows - 1);
  const byRanks = byChance < 1 ? Math.sqrt(Math.max(0, rankShare - byChance) / (1 - byChance)) : 0;
  return { from, to, measure: "eta", value, strength: borneOut(strength, byRanks), score, logTail };
}

function linkOf(pair: Pair, score: PairScore): Link {
  const isGrouped = pair.some(({ grouped }) => grouped);
  const byGroup = isGrouped ? groupLink(pair, score) : undefined;
  if (byGroup && pair.some((side) => !side.ordered || (side.grouped && isTwoValued(side)))) return byGroup;
  const [plain, other] = [correlationLink(pair, score), byGroup ?? curveLink(pair, score)];
  const byChance = byGroup ? 0 : 2 / Math.sqrt(score.rows);
  const otherStrength = Math.sqrt(Math.max(0, other.strength * other.strength - byChance));
  return otherStrength > plain.strength + PLAINER_MARGIN ? other : plain;
}
