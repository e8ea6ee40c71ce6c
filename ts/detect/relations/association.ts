import { byContent, type Frame, type FrameColumn } from "../../frame/frame.js";
import { type Detector, type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { sampleBasis } from "../evidence.js";
import type { AssociationMeasure } from "../finding.js";
import { log } from "../stats/logarithm.js";
import { impliedLinks } from "../structure/implied-links.js";
import { showCell, showList, showNumber, showShare } from "../wording.js";
import { contrast } from "./contrast.js";
import { hotspot } from "./hotspot.js";
import { leakage } from "./leakage.js";
import { outcome } from "./outcome.js";
import { associationsOf } from "./pairs/associations.js";
import { clustersOf } from "./pairs/clusters.js";
import { illustrate, type LinkDetails } from "./pairs/illustrate.js";
import { beyondChance } from "./pairs/independence.js";
import { type Recount, recountLinks } from "./pairs/recount.js";
import { type Link, linksOf, type Pair } from "./pairs/score.js";
import { type Screen, strengthOf, tableScreen } from "./pairs/screen.js";
import { measuredOn, rangeOf, searchCoverage, showExtremes, showingApart } from "./reporting.js";
import { labelsSharingALevel, rule } from "./rule.js";
import { simpson } from "./simpson.js";
import { distinctVariables } from "./tasks.js";
import { columnsOf, isTwoValued, variableOf, variedShare } from "./variables.js";

export interface MeasuredPair {
  /** For eta the groups come first, and for xi what the other is a function of. */
  pair: string[];
  measure: AssociationMeasure;
  /** By the textbook, on the rows where both are present and finite. */
  strength: number;
  /** Eta or V less what chance gives so many groups, where that is noticeably lower. */
  adjusted?: number;
}

/** `rows` and the details are those of the first of `links`. */
export interface AssociationEvidence extends LinkDetails {
  /** Strongest first: one, the correlations that join a cluster, or the etas that share a label or a measure. */
  links: MeasuredPair[];
}

const LEAST_STRENGTH = 0.3;

/** The screen's values are estimates, so a pair is scored from this share of the z score that would beat chance. */
const LEAST_SHARE_OF_Z = 0.8;

/** Pairs are scored exactly until they have cost this many rows, the strongest first. */
const MOST_SCORED_ROWS = 8_000_000;
const MOST_FINDINGS = 10;
const MOST_LISTED_SHARES = 3;
const NOTICEABLE = 0.02;
const ROUNDING = 1e-12;

/** A rule stands for the link between its columns if it covers this share of the rows in which either one varies. */
const LEAST_RULE_REACH = 0.25;

/** The kinds that say more about a pair than that it is linked. */
const MORE_SPECIFIC: readonly Detector[] = [simpson, rule, contrast, hotspot, outcome, leakage];

async function candidatePairs(context: PassContext, { partners, rows, pairs }: Screen): Promise<Pair[]> {
  const eligible = new Set((await context.once(distinctVariables)).filter(({ isClock }) => !isClock));
  const z = LEAST_SHARE_OF_Z * Math.sqrt(2 * log(pairs * 100));
  const least = z / Math.sqrt(rows + z * z);
  const candidates: { pair: Pair; rank: number; strength: number }[] = [];
  for (const own of eligible) {
    partners[own.place].forEach((partner, rank) => {
      const { variable: other } = partner;
      const strength = strengthOf(partner);
      // By chance xi varies about two thirds as much as a correlation does.
      const size = partner.measure === "xi" ? partner.value * 1.6 : strength;
      if (strength < LEAST_STRENGTH || size < least || !eligible.has(other)) return;
      const mutual = partners[other.place].findIndex(({ variable }) => variable === own);
      if (mutual >= 0 && (mutual < rank || (mutual === rank && other.place < own.place))) return;
      candidates.push({ pair: own.place < other.place ? [own, other] : [other, own], rank, strength });
    });
  }
  return candidates.sort((a, b) => a.rank - b.rank || b.strength - a.strength).map(({ pair }) => pair);
}

/** Numbered ids are not screened, but a flag may follow how they were handed out. A sorted id is only the rows' order. */
async function idPairs(context: PassContext): Promise<Pair[]> {
  const [variables, implied] = await Promise.all([context.once(distinctVariables), context.once(impliedLinks)]);
  // An id has an order but no mean worth stating, so a flag that has an order too is correlated with it.
  const flags = variables
    .filter((variable) => variable.grouped && isTwoValued(variable) && !variable.isClock)
    .map((flag) => ({ ...flag, grouped: !flag.ordered }));
  const isScatteredId = (column: FrameColumn): boolean =>
    column.role === "identifier" &&
    !column.usable.sorted &&
    column !== context.target &&
    implied.representative(column) === column;
  const ids = context.frame.columns
    .filter(isScatteredId)
    .sort(byContent)
    .flatMap((id) => variableOf(id, context) ?? []);
  return ids.filter(({ grouped }) => !grouped).flatMap((id) => flags.map((flag): Pair => [flag, id]));
}

/** Whether structure or a more specific finding already accounts for a link. */
async function saidBy(context: PassContext): Promise<(link: Link) => boolean> {
  const implied = await context.once(impliedLinks);
  const isWide = ({ columns, evidence }: Draft): boolean =>
    columns.length === 2 &&
    evidence.rows >= context.frame.rowCount * Math.min(...columns.map(variedShare)) * LEAST_RULE_REACH;
  const stated = MORE_SPECIFIC.flatMap((detector) =>
    context
      .found(detector)
      .filter((found) => (detector === rule ? isWide(found) : found.columns.length === 2 || detector === simpson)),
  );
  return ({ from: { column: a }, to: { column: b } }) =>
    implied.explainsPair(a, b) || stated.some(({ columns }) => columns.includes(a) && columns.includes(b));
}

/** Labels that share a level by a rule, or of which one fixes the other: what is linked to one is linked to all. */
async function tiedLabels(context: PassContext, links: readonly Link[]): Promise<(readonly FrameColumn[])[]> {
  const implied = await context.once(impliedLinks);
  const fixed = links.filter(({ from, to }) => from.grouped && implied.explainsPair(from.column, to.column));
  return [...labelsSharingALevel(context), ...fixed.map(({ from, to }) => columnsOf([from, to]))];
}

function draftOf(tree: readonly Link[], frame: Frame, recounts?: Recount[]): Draft<AssociationEvidence> {
  const [best] = tree;
  const isOneMeasure = best.measure === "eta" && tree.every(({ to }) => to === best.to);
  const sides = isOneMeasure ? [...tree.map(({ from }) => from), best.to] : tree.flatMap(({ from, to }) => [from, to]);
  const columns = columnsOf([...new Set(sides)]);
  const links = tree.map(({ from, to, measure, value, score }, at): MeasuredPair => {
    const strength = recounts?.[at].value ?? value;
    // What chance adds to the square falls in step with the rows.
    const byChance =
      (value * value - score.byGroupCorrected * score.byGroupCorrected) *
      (score.rows / (recounts?.[at].rows ?? score.rows));
    const adjusted = Math.sqrt(Math.max(0, strength * strength - byChance));
    const isInflated = value === score.byGroup && strength > adjusted + NOTICEABLE;
    return {
      pair: [from.column.name, to.column.name],
      measure,
      strength,
      ...(isInflated && { adjusted }),
    };
  });
  const { chart, ...details } = illustrate(best, frame, recounts?.[0]);
  const squared = best.strength * best.strength;
  return {
    columns,
    severity: "note",
    score: 14 + 24 * squared + 12 * squared * squared * squared + Math.min(tree.length - 1, 4),
    // Xi breaks ties at random, so no recount gives the very same number.
    basis: recounts ? "exact" : best.measure === "xi" ? "sampled" : sampleBasis(frame),
    evidence: { ...measuredOn(columns, recounts?.[0].rows ?? best.score.rows), links, ...details },
    chart,
  };
}

/** Two digits, and more near 1, where they matter. Only a perfect link is 1. */
function showCoefficient(value: number): string {
  const digits = [2, 3, 4].find((count) => Math.abs(value) < 1 - Number(`5e-${count}`)) ?? 4;
  const most = Math.abs(value) < 1 - ROUNDING ? 0.9999 : 1;
  return showNumber(Math.max(-most, Math.min(most, Number(value.toFixed(digits)))) + 0, digits);
}

export const association = defineDetector<"association", AssociationEvidence>({
  id: "association",
  summary: "Two columns, or a cluster of them, move together",
  budget: "standard",
  needs: MORE_SPECIFIC,
  cellFields: ["value", "values", "mean"],

  async run(context) {
    const { frame } = context;
    const [screen, withIds] = await Promise.all([context.once(tableScreen), idPairs(context)]);
    if (screen.pairs + withIds.length === 0) return notApplicable("fewer than two columns of numbers or labels");
    const candidates = [...(await candidatePairs(context, screen)), ...withIds];
    const pairs = candidates.slice(
      0,
      Math.max(screen.variables.length, Math.floor(MOST_SCORED_ROWS / frame.sampleRows.length)),
    );
    const [associations, scored] = await Promise.all([associationsOf(context, screen), linksOf(context, pairs)]);
    // Each pair had two chances: as a correlation, and as a curve or by groups.
    const links = await beyondChance(
      context,
      scored.filter(({ strength }) => strength >= LEAST_STRENGTH),
      screen.pairs * 2 + withIds.length,
    );

    const trees = clustersOf(links, await saidBy(context), await tiedLabels(context, scored));
    const counts = {
      rowsScreened: screen.rows,
      pairsScreened: screen.pairs,
      pairsScored: pairs.length,
      pairsLeftOut: candidates.length - pairs.length,
      findingsLeftOut: trees.length - MOST_FINDINGS,
    };
    const reported = trees.slice(0, MOST_FINDINGS);
    const recounts = await recountLinks(context, reported);
    const findings = reported.map((tree, at) => draftOf(tree, frame, recounts[at]));
    return { findings, associations, coverage: searchCoverage(context, counts) };
  },

  claim({ columns, evidence: { links, correlation, extremes, example } }) {
    const [{ pair, measure }] = links;
    const strengths = links.map((link) => link.adjusted ?? link.strength);
    const [strength] = strengths;
    const [a, b] = pair;
    const shown = showCoefficient(strength);
    const isOneMeasure = links.every((link) => link.pair[1] === b);
    if (extremes && !isOneMeasure) {
      const squares = strengths.map((eta) => eta * eta);
      const shares =
        squares.length <= MOST_LISTED_SHARES ? showList(squares.map(showShare)) : rangeOf(squares, showShare);
      return `${showList(columns.slice(1))} differ by ${a}, which explains ${shares} of their variance.`;
    }
    if (links.length > 1 && !extremes) {
      const least = Math.floor(Math.min(...strengths.map(Math.abs)) * 100) / 100;
      const inverse = links.some((link) => link.strength < 0) ? ", some inversely" : "";
      return `${showList(columns, 6)} move together${inverse}: each correlates with another of them at ${least} or more.`;
    }
    if (extremes) {
      const explains =
        strength >= LEAST_STRENGTH ? `, which explains ${showShare(strength * strength)} of its variance` : "";
      const others = links.map((link, at) => `${link.pair[0]} (${showShare(strengths[at] * strengths[at])})`).slice(1);
      const also = others.length > 0 ? `; it also differs by ${showList(others, 4)}` : "";
      return `${b} differs by ${a}${explains}: its mean runs ${showExtremes(a, extremes, showingApart(extremes.map(({ mean }) => mean)))}${also}.`;
    }
    if (example) {
      const [level, other] = example.values.map(showCell);
      return `${a} and ${b} go together (Cramér's V = ${shown}): ${b} is ${other} in ${showShare(example.share)} of the rows where ${a} is ${level}, against ${showShare(example.shareElsewhere)} of the rest.`;
    }
    if (correlation !== undefined)
      return `${b} follows ${a} along a curve (xi = ${shown}), so their correlation (r = ${showCoefficient(correlation)}) understates the link.`;
    const named = `${measure === "pearson" ? "r" : "rank correlation"} = ${shown}`;
    return strength > 0 ? `${a} and ${b} rise and fall together (${named}).` : `${b} falls as ${a} rises (${named}).`;
  },
});
