import type { Cell } from "../../column/cell.js";
import type { Frame, FrameColumn } from "../../frame/frame.js";
import { scatterChart } from "../column-charts.js";
import { type Detector, type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { maskedIn, sampleBasis } from "../evidence.js";
import type { AssociationMeasure } from "../finding.js";
import { impliedLinks } from "../structure/implied-links.js";
import { showCell, showList, showNumber, showShare, showStatistic } from "../wording.js";
import { contrast } from "./contrast.js";
import { searchCoverage } from "./coverage.js";
import { crosstab, type GroupMean, gridChart, groupBars, groupMeans, indicatorOf, quotable } from "./groups.js";
import { hotspot } from "./hotspot.js";
import { leakage } from "./leakage.js";
import { outcome } from "./outcome.js";
import { associationsOf } from "./pairs/associations.js";
import { clustersOf } from "./pairs/clusters.js";
import { beyondChance } from "./pairs/drift.js";
import { type Link, linksOf, type Pair } from "./pairs/score.js";
import { type Screen, strengthOf, tableScreen } from "./pairs/screen.js";
import { rule } from "./rule.js";
import { simpson } from "./simpson.js";
import { distinctVariables } from "./tasks.js";
import { columnsOf, levelCell } from "./variables.js";

export interface MeasuredPair {
  /** For eta the groups come first, and for xi what the other is a function of. */
  pair: string[];
  measure: AssociationMeasure;
  /** By the textbook, on the rows where both are present and finite. */
  strength: number;
}

/** `rows` counts the rows behind the first of `links`. */
export interface AssociationEvidence {
  /** One, or for a cluster the correlations that join its columns, strongest first. */
  links: MeasuredPair[];
  /** For xi: Pearson's r. */
  correlation?: number;
  /** For eta: of the groups that are large enough to quote, those with the lowest and the highest mean. */
  extremes?: GroupMean[];
  /** For Cramér's V: the two levels that go together most, and the second's share of the first's rows and of the others. */
  example?: { values: Cell[]; share: number; shareElsewhere: number };
}

const LEAST_STRENGTH = 0.3;

/** No correlation under this many standard errors survives the correction for the pairs tried. */
const LEAST_Z = 3.3;

/** Pairs are scored exactly until they have cost this many rows, the strongest first. */
const MOST_SCORED_ROWS = 8_000_000;
const MOST_FINDINGS = 12;
const MOST_EXAMPLE_LEVELS = 32;

/** The kinds that say more about a pair than that it is linked. */
const MORE_SPECIFIC: readonly Detector[] = [simpson, rule, contrast, hotspot, outcome, leakage];

async function candidatePairs(context: PassContext, { partners, rows }: Screen): Promise<Pair[]> {
  const eligible = new Set((await context.once(distinctVariables)).filter(({ isClock }) => !isClock));
  const least = Math.max(LEAST_STRENGTH, LEAST_Z / Math.sqrt(rows + LEAST_Z * LEAST_Z));
  const candidates: { pair: Pair; rank: number; strength: number }[] = [];
  for (const own of eligible) {
    partners[own.place].forEach((partner, rank) => {
      const { variable: other } = partner;
      const strength = strengthOf(partner);
      if (strength < least || !eligible.has(other)) return;
      const mutual = partners[other.place].findIndex(({ variable }) => variable === own);
      if (mutual >= 0 && (mutual < rank || (mutual === rank && other.place < own.place))) return;
      candidates.push({ pair: own.place < other.place ? [own, other] : [other, own], rank, strength });
    });
  }
  return candidates.sort((a, b) => a.rank - b.rank || b.strength - a.strength).map(({ pair }) => pair);
}

function groupDetails({
  from,
  to,
}: Link): Pick<Draft<Partial<AssociationEvidence>>, "chart"> & Partial<AssociationEvidence> {
  const groups = quotable(groupMeans(from.codes, to.values));
  const extremes = [groups[0], groups[groups.length - 1]].map(({ code, rows, mean }) => ({
    value: levelCell(from, code),
    rows,
    mean,
  }));
  return { extremes, chart: () => groupBars(from, groups, { label: `mean ${to.column.name}`, scale: "number" }) };
}

function labelDetails({ from, to }: Link): ReturnType<typeof groupDetails> {
  const { rowCodes, columnCodes, counts } = crosstab(from, to, MOST_EXAMPLE_LEVELS);
  const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
  const [byRow, byColumn] = [counts.map(sum), columnCodes.map((_, column) => sum(counts.map((row) => row[column])))];
  const all = sum(byRow);
  let [most, codes] = [-Infinity, [rowCodes[0], columnCodes[0]]];
  counts.forEach((cells, row) => {
    cells.forEach((count, column) => {
      const expected = (byRow[row] * byColumn[column]) / all;
      const excess = (count - expected) / Math.sqrt(count + expected);
      if (excess > most) [most, codes] = [excess, [rowCodes[row], columnCodes[column]]];
    });
  });
  const groups = groupMeans(from.codes, indicatorOf(to, codes[1]));
  const shareOf = (isInside: boolean): number => {
    const chosen = groups.filter(({ code }) => (code === codes[0]) === isInside);
    return (
      sum(chosen.map(({ rows, mean }) => Math.round(rows * mean))) / Math.max(1, sum(chosen.map(({ rows }) => rows)))
    );
  };
  const example = {
    values: [levelCell(from, codes[0]), levelCell(to, codes[1])],
    share: shareOf(true),
    shareElsewhere: shareOf(false),
  };
  return { example, chart: () => gridChart(from, to, codes) };
}

function detailsOf(link: Link, frame: Frame): ReturnType<typeof groupDetails> {
  if (link.measure === "eta") return groupDetails(link);
  if (link.measure === "cramers-v") return labelDetails(link);
  const chart = () => scatterChart(frame, link.from.column, link.to.column);
  return link.measure === "xi" ? { correlation: link.score.pearson, chart } : { chart };
}

function draftOf(tree: readonly Link[], frame: Frame): Draft<AssociationEvidence> {
  const [best] = tree;
  const columns = columnsOf([...new Set(tree.flatMap(({ from, to }) => [from, to]))]);
  const links = tree.map(({ from, to, measure, value }) => ({
    pair: [from.column.name, to.column.name],
    measure,
    strength: value,
  }));
  const { chart, ...details } = detailsOf(best, frame);
  const squared = best.strength * best.strength;
  return {
    columns,
    severity: "note",
    score: 14 + 24 * squared + 12 * squared * squared * squared + Math.min(tree.length - 1, 4),
    // Xi breaks ties at random, so no recount gives the very same number.
    basis: best.measure === "xi" ? "sampled" : sampleBasis(frame),
    evidence: { rows: best.score.rows, exceptions: 0, exampleRows: [], ...maskedIn(columns), links, ...details },
    chart,
  };
}

/** Two digits, and more near 1, where they matter. */
function showCoefficient(value: number): string {
  const digits = [2, 3, 4].find((count) => Math.abs(value) < 1 - Number(`5e-${count}`)) ?? 4;
  return showNumber(Number(value.toFixed(digits)) + 0, digits);
}

export const association = defineDetector<"association", AssociationEvidence>({
  id: "association",
  summary: "Two columns, or a cluster of them, move together",
  budget: "standard",
  needs: MORE_SPECIFIC,
  cellFields: ["value", "values", "mean"],

  async run(context) {
    const { frame } = context;
    const screen = await context.once(tableScreen);
    if (screen.pairs === 0) return notApplicable("fewer than two columns of numbers or labels");
    const candidates = await candidatePairs(context, screen);
    const pairs = candidates.slice(
      0,
      Math.max(screen.variables.length, Math.floor(MOST_SCORED_ROWS / frame.sampleRows.length)),
    );
    const [associations, scored, implied] = await Promise.all([
      associationsOf(context, screen),
      linksOf(context, pairs),
      context.once(impliedLinks),
    ]);
    // Each pair had two chances: as a correlation, and as a curve or by groups.
    const links = await beyondChance(
      context,
      scored.filter(({ strength }) => strength >= LEAST_STRENGTH),
      screen.pairs * 2,
    );

    const stated = MORE_SPECIFIC.flatMap((detector) =>
      context.found(detector).map(({ columns }) => (detector === simpson ? columns.slice(0, 2) : columns)),
    );
    const isStated = (a: FrameColumn, b: FrameColumn): boolean =>
      stated.some((columns) => columns.includes(a) && columns.includes(b));
    const trees = clustersOf(
      links,
      ({ from, to }) => implied.explainsPair(from.column, to.column) || isStated(from.column, to.column),
    );
    const counts = {
      rowsScreened: screen.rows,
      pairsScreened: screen.pairs,
      pairsScored: pairs.length,
      pairsLeftOut: candidates.length - pairs.length,
      findingsLeftOut: trees.length - MOST_FINDINGS,
    };
    const findings = trees.slice(0, MOST_FINDINGS).map((tree) => draftOf(tree, frame));
    return { findings, associations, coverage: searchCoverage(context, counts) };
  },

  claim({ columns, evidence: { links, correlation, extremes, example } }) {
    const [{ pair, measure, strength }] = links;
    const [a, b] = pair;
    const shown = showCoefficient(strength);
    if (links.length > 1) {
      const sizes = links.map((link) => Math.abs(link.strength));
      const range = new Set([Math.min(...sizes), Math.max(...sizes)].map(showCoefficient));
      const inverse = links.some((link) => link.strength < 0) ? ", some inversely" : "";
      return `${showList(columns, 6)} move together${inverse}: each correlates with another of them at ${[...range].join(" to ")}.`;
    }
    if (extremes) {
      const [low, high] = extremes.map(({ value, mean }) => `${showStatistic(mean)} for ${showCell(value)}`);
      return `${b} differs by ${a}, which explains ${showShare(strength * strength)} of its variance: its mean runs from ${low} to ${high}.`;
    }
    if (example) {
      const [level, other] = example.values.map(showCell);
      return `${a} and ${b} go together (Cramér's V = ${shown}): ${b} is ${other} in ${showShare(example.share)} of the rows where ${a} is ${level}, against ${showShare(example.shareElsewhere)} of the rest.`;
    }
    if (correlation !== undefined)
      return `${b} follows ${a} along a curve (xi = ${shown}) that a straight line misses (r = ${showCoefficient(correlation)}).`;
    const named = `${measure === "pearson" ? "r" : "rank correlation"} = ${shown}`;
    return strength > 0 ? `${a} and ${b} rise and fall together (${named}).` : `${b} falls as ${a} rises (${named}).`;
  },
});
