import type { Cell } from "../../column/cell.js";
import { defineKernel } from "../../pool/kernel.js";
import { scatterChart } from "../column-charts.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { sampleBasis } from "../evidence.js";
import { sumOf } from "../stats/sum-of.js";
import { beatsChance, logCorrelationTail } from "../stats/tails.js";
import { searchIdentities } from "../structure/identities/search-identities.js";
import { impliedLinks } from "../structure/implied-links.js";
import { showCell, showList, showNumber } from "../wording.js";
import { inShares } from "./message.js";
import { independenceAmong } from "./pairs/independence.js";
import { informativeRows } from "./pairs/score.js";
import { screenedStrength, strengthOf, tableScreen } from "./pairs/screen.js";
import { measuredOn, rangeOf, searchCoverage } from "./reporting.js";
import { distinctVariables } from "./tasks.js";
import {
  byPlace,
  columnsOf,
  isTwoValued,
  type KernelVariable,
  levelCell,
  type Variable,
  variedShare,
} from "./variables.js";

/**
 * `rows` counts the rows with all three columns. Correlations are Pearson's; a text column of two values counts as 0
 * and 1 in their sorted order.
 */
export interface SimpsonEvidence {
  effect: "reverses" | "vanishes";
  overall: number;
  /** The correlation that is left once each group's means are taken away. */
  within: number;
  /** Those with enough rows to have a correlation of their own. */
  groups: { value: Cell; rows: number; correlation: number }[];
  /** For each such text column, the value that counts as 1. */
  countedAsOne?: { column: string; value: Cell }[];
}

/** Rust's `Within`. */
interface Within {
  overall: number;
  pooled: number;
  codes: Uint16Array;
  rows: Uint32Array;
  correlations: Float64Array;
}

/** Two columns, then the one that groups them. */
type Triple = [Variable, Variable, Variable];

const correlateWithin = defineKernel<{ variables: KernelVariable[]; triples: Uint32Array; byRank: boolean }, Within[]>(
  "correlate_within",
);

const MOST_GROUPS = 24;
const FEWEST_GROUP_ROWS = 10;
const MOST_TRIPLES = { quick: 200, standard: 200, deep: 2000 };
const MOST_FINDINGS = 3;

/** Columns this strongly linked show the same paradox. */
const TWIN_STRENGTH = 0.8;

/** To mislead, the groups must differ in both columns, and be more than bands of one of them. */
const LEAST_GROUP_STRENGTH = 0.15;
const MOST_GROUP_STRENGTH = 0.995;

/** A flag's correlations run at about this share of a measure's for an effect of the same weight. */
const FLAG_ALLOWANCE = 0.7;
const LEAST_REVERSED = 0.2;
const LEAST_REVERSED_FLAGS = 0.04;
const LEAST_VANISHED = 0.4;
const LEAST_VANISHED_FLAGS = 0.1;

/** A correlation has vanished if at most this share of it is left. */
const MOST_LEFT = 0.15;

/** The share of the rows whose group must show the effect for itself. */
const LEAST_AGREEING_SHARE = 0.85;

const withinOf = (context: PassContext, triples: readonly Triple[], byRank: boolean): Promise<Within[]> =>
  inShares(
    context,
    triples,
    ([x, y, by], message) => [
      ...[x, y].map((side) => (byRank ? message.ranksOf(side) : message.valuesOf(side))),
      message.ranksOf(by),
    ],
    (share, variables) =>
      context.runner.run(correlateWithin, { triples: new Uint32Array(share.flat()), variables, byRank }),
  );

const rowsIn = ({ rows }: Within): number => sumOf(rows);

const allowance = ([x, y]: Triple): number =>
  (isTwoValued(x) ? FLAG_ALLOWANCE : 1) * (isTwoValued(y) ? FLAG_ALLOWANCE : 1);

/** The most promising first: those where the groups could account for the most of the pair's link. */
async function candidateTriples(context: PassContext): Promise<Triple[]> {
  const variables = new Set(await context.once(distinctVariables));
  const [screen, implied] = await Promise.all([context.once(tableScreen), context.once(impliedLinks)]);
  const { identities } = await context.once(searchIdentities);
  // Where groups differ in a total, its parts rise together between groups and compete within one. That is no paradox.
  const isTied = ({ column: a }: Variable, { column: b }: Variable): boolean =>
    implied.explainsPair(a, b) || identities.some(({ columns }) => columns.includes(a) && columns.includes(b));
  const candidates: { triple: Triple; promise: number }[] = [];
  for (const by of variables) {
    if (!by.grouped || by.column.usable.distinct > MOST_GROUPS) continue;
    const sides = screen.partners[by.place].filter((partner) => {
      const { variable } = partner;
      const isNumbers = (variable.ordered && !variable.grouped) || isTwoValued(variable);
      return (
        isNumbers &&
        !variable.isClock &&
        variables.has(variable) &&
        strengthOf(partner) >= LEAST_GROUP_STRENGTH &&
        strengthOf(partner) <= MOST_GROUP_STRENGTH &&
        !isTied(variable, by)
      );
    });
    sides.forEach((first, at) => {
      for (const second of sides.slice(0, at)) {
        const [x, y] = [first.variable, second.variable].sort(byPlace);
        const promise = strengthOf(first) * strengthOf(second);
        // Groups can account for no more of a correlation than the product of their links to its sides.
        if (promise >= screenedStrength(screen, x, y) * (1 - 2 * MOST_LEFT) && !isTied(x, y))
          candidates.push({ triple: [x, y, by], promise });
      }
    });
    await context.runner.pause();
  }
  return candidates.sort((a, b) => b.promise - a.promise).map(({ triple }) => triple);
}

function effectOf(triple: Triple, found: Within): SimpsonEvidence["effect"] | undefined {
  const { overall, pooled, rows, correlations } = found;
  const [size, along] = [Math.abs(overall), Math.sign(overall)];
  const holdsIn = (test: (correlation: number, rows: number) => boolean): boolean => {
    const agreeing = rows.filter((count, at) => count >= FEWEST_GROUP_ROWS && test(correlations[at] * along, count));
    return agreeing.length > 1 && sumOf(agreeing) >= rowsIn(found) * LEAST_AGREEING_SHARE;
  };
  // Between two flags the classic paradoxes turn on a few points in a hundred.
  const isFlags = isTwoValued(triple[0]) && isTwoValued(triple[1]);
  const least = isFlags ? LEAST_REVERSED_FLAGS : LEAST_REVERSED * allowance(triple);
  if (size >= least && pooled * along <= -least && holdsIn((correlation) => correlation < 0)) return "reverses";
  const isGone = (correlation: number, count: number): boolean =>
    Math.abs(correlation) <= size * MOST_LEFT + 2.5 / Math.sqrt(count);
  const isFaint = Math.abs(pooled) <= Math.min(size / 3, size * MOST_LEFT + 1 / Math.sqrt(rowsIn(found)));
  return size >= (isFlags ? LEAST_VANISHED_FLAGS : LEAST_VANISHED * allowance(triple)) && isFaint && holdsIn(isGone)
    ? "vanishes"
    : undefined;
}

const showCorrelation = (value: number): string => showNumber(Number(value.toFixed(2)) + 0);

export const simpson = defineDetector<"simpson", SimpsonEvidence>({
  id: "simpson",
  summary: "An association reverses or vanishes within groups",
  budget: "standard",
  cellFields: ["value"],

  async run(context) {
    const { frame, budget } = context;
    const screen = await context.once(tableScreen);
    const { variables, pairs } = screen;
    if (variables.length < 3 || !variables.some(({ grouped }) => grouped))
      return notApplicable("no two columns with a third to group them");
    const candidates = await candidateTriples(context);
    const triples = candidates.slice(0, MOST_TRIPLES[budget]);
    const shown = (await withinOf(context, triples, false)).flatMap((found, at) => {
      const effect = effectOf(triples[at], found);
      return effect ? [{ triple: triples[at], found, effect }] : [];
    });
    // Ranks must show it too, and they are what is tested, so that no outlier makes a paradox.
    const [byRank, independence] = await Promise.all([
      withinOf(
        context,
        shown.map(({ triple }) => triple),
        true,
      ),
      independenceAmong(
        context,
        shown.flatMap(({ triple }) => triple),
      ),
    ]);
    const confirmed = shown.filter(({ triple, found, effect }, at) => {
      const [x, y] = triple;
      const { overall, pooled } = byRank[at];
      const varied = Math.min(variedShare(x.column), variedShare(y.column));
      const rows = informativeRows(rowsIn(found), varied * rowsIn(found)) * independence.independentShare(x, y);
      if (overall * found.overall <= 0) return false;
      if (effect === "vanishes")
        return Math.abs(pooled) <= Math.abs(overall) / 3 && beatsChance(logCorrelationTail(overall, rows), pairs);
      // The two tests are independent, so only the second need bear the whole search.
      const isOpposite = beatsChance(logCorrelationTail(pooled, rows - found.rows.length), triples.length);
      return pooled * overall < 0 && isOpposite && beatsChance(logCorrelationTail(overall, rows), 1);
    });

    const weight = ({ triple, found: { overall, pooled }, effect }: (typeof shown)[number]): number =>
      effect === "reverses"
        ? 28 + 20 * Math.min(1, Math.abs(overall - pooled) / allowance(triple))
        : 18 + 16 * Math.abs(overall);
    const areTwins = (a: Variable, b: Variable): boolean => a === b || screenedStrength(screen, a, b) >= TWIN_STRENGTH;
    const isSamePair = ([x, y]: Triple, [u, v]: Triple): boolean =>
      (areTwins(x, u) && areTwins(y, v)) || (areTwins(x, v) && areTwins(y, u));
    const [said, findings]: [Triple[], Draft<SimpsonEvidence>[]] = [[], []];
    for (const candidate of confirmed.sort((a, b) => weight(b) - weight(a))) {
      const { triple, found, effect } = candidate;
      const [x, y, by] = triple;
      const columns = columnsOf(triple);
      if (said.some((other) => isSamePair(triple, other))) continue;
      said.push(triple);
      const groups = Array.from(found.codes, (code, at) => ({
        value: levelCell(by, code),
        rows: found.rows[at],
        correlation: found.correlations[at],
      }));
      const countedAsOne = [x, y]
        .filter(({ column }) => !column.usable.numbers)
        .map((side) => ({ column: side.column.name, value: levelCell(side, 2) }));
      findings.push({
        columns,
        severity: "note",
        score: weight(candidate),
        basis: sampleBasis(frame),
        evidence: {
          ...measuredOn(columns, rowsIn(found)),
          effect,
          overall: found.overall,
          within: found.pooled,
          groups: groups.filter(({ rows }) => rows >= FEWEST_GROUP_ROWS),
          ...(countedAsOne.length > 0 && { countedAsOne }),
        },
        chart: () => (x.ordered && y.ordered ? scatterChart(frame, x.column, y.column, by.column) : undefined),
      });
    }
    const counts = {
      triplesTried: triples.length,
      triplesLeftOut: candidates.length - triples.length,
      findingsLeftOut: findings.length - MOST_FINDINGS,
    };
    return { findings: findings.slice(0, MOST_FINDINGS), coverage: searchCoverage(context, counts) };
  },

  claim({ columns: [x, y, by], evidence: { effect, overall, within, groups, countedAsOne = [] } }) {
    const [all, pooled] = [overall, within].map(showCorrelation);
    if (effect === "vanishes")
      return `${by} accounts for the link between ${x} and ${y}: their correlation of ${all} falls to ${pooled} within its groups.`;
    const reversed = groups.map(({ correlation }) => correlation).filter((correlation) => correlation * overall < 0);
    const range = rangeOf(reversed, showCorrelation);
    const where = reversed.length === groups.length ? `${range} within each group` : `${pooled} within its groups`;
    const ones = showList(countedAsOne.map(({ column, value }) => `${showCell(value)} in ${column}`));
    return `The link between ${x} and ${y} reverses by ${by}: their correlation is ${all} overall, but ${where}${ones && ` (counting ${ones} as 1)`}.`;
  },
});
