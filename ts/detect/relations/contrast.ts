import type { Cell } from "../../column/cell.js";
import { selectRows, wherePresent } from "../../index/select-rows.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { firstExamples, maskedIn, sampleBasis } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { beatsChance } from "../stats/tails.js";
import { countOf, showNumber, showStatistic } from "../wording.js";
import { searchCoverage } from "./coverage.js";
import { persistenceAmong } from "./pairs/drift.js";
import { type PairScore, scoresOf } from "./pairs/score.js";
import { screenedStrength, tableScreen } from "./pairs/screen.js";
import { type Condition, conditionsOf, placesMeeting, rowConditions, showConditions } from "./slices/conditions.js";
import { levelSlicesTried, logSliceTail, meanOf, type Slice, searchSlices, variablesIn } from "./slices/search.js";
import { planTasks } from "./tasks.js";
import { columnsOf, isTwoValued, type Variable } from "./variables.js";

/**
 * `rows` counts the group's rows that have the measure, in the whole table. The statistics are of the finite values in
 * the sample, and the rest are the other rows that have every column.
 */
export interface ContrastEvidence {
  group: Condition[];
  /** Medians, or means where ties make the medians equal. */
  statistic: "median" | "mean";
  inside: Cell;
  outside: Cell;
  /** Set where the group's whole spread of values is the rest's times about this. */
  multiple?: number;
  /** The multiple is one that a change of unit gives. */
  likelyUnitError?: true;
}

const FEWEST_ROWS = 8;
const MOST_FINDINGS = 5;

/** Between the mean ranks of the group and the rest, out of 1. It is about 0.75 standard deviations. */
const LEAST_RANK_GAP = 0.2;

/** The group's share of all that its column explains. Under it the groups differ generally: that is an association. */
const LEAST_SHARE_OF_DIFFERENCES = 0.8;

/** Of two levels, the smaller is the odd one out only up to this share of the rows. */
const MOST_SHARE_OF_TWO = 0.25;

/** Measures this strongly linked differ in the same groups. */
const TWIN_STRENGTH = 0.5;

/** How far the ratios of the quartiles and of their spread may lie from that of the medians. */
const MULTIPLE_TOLERANCE = 1.3;
const LEAST_MULTIPLE = 1.5;

/** Decimal prefixes and percent, minutes and hours. From the hundreds up, no real difference is a likelier cause. */
const UNIT_FACTORS = [10, 60, 100, 1000, 3600, 1e6, 1e9];
const UNIT_TOLERANCE = 1.2;
const UNMISTAKABLE_FACTOR = 80;

const apart = (ratio: number): number => Math.max(ratio, 1 / ratio);

const rankGap = ({ inside, terms, question }: Slice): number =>
  Math.min(...terms.map(({ rest }) => question.sign * (meanOf(inside) - meanOf(rest))));

function summary(values: number[]): { quartiles: number[]; mean: number } {
  const sorted = Float64Array.from(values).sort();
  const quartiles = [0.25, 0.5, 0.75].map((share) => {
    const place = (sorted.length - 1) * share;
    return sorted[Math.floor(place)] * (1 - (place % 1)) + sorted[Math.ceil(place)] * (place % 1);
  });
  return { quartiles, mean: sorted.reduce((sum, value) => sum + value / sorted.length, 0) };
}

function compare({ target: { values }, terms }: Slice): Omit<ContrastEvidence, "group"> {
  const members = new Set(placesMeeting(terms, values.length));
  const sides: number[][] = [[], []];
  values.forEach((value, at) => {
    if (Number.isFinite(value) && terms.every(({ variable }) => variable.codes[at] > 0))
      sides[members.has(at) ? 0 : 1].push(value);
  });
  const [inside, outside] = sides.map(summary);
  const [[low, median, high], [restLow, restMedian, restHigh]] = [inside.quartiles, outside.quartiles];
  if (median === restMedian) return { statistic: "mean", inside: inside.mean, outside: outside.mean };
  const ratio = median / restMedian;
  const slack = MULTIPLE_TOLERANCE + 2 / Math.sqrt(sides[0].length);
  const isAlike = (own: number, rest: number): boolean => own * rest > 0 && apart(own / rest / ratio) <= slack;
  const isMultiple =
    ratio > 0 &&
    apart(ratio) >= LEAST_MULTIPLE &&
    isAlike(low, restLow) &&
    isAlike(high, restHigh) &&
    isAlike(high - low, restHigh - restLow);
  const isUnit = isMultiple && UNIT_FACTORS.some((factor) => apart(apart(ratio) / factor) <= UNIT_TOLERANCE);
  return {
    statistic: "median",
    inside: median,
    outside: restMedian,
    ...(isMultiple && { multiple: ratio }),
    ...(isUnit && { likelyUnitError: true }),
  };
}

/** Whether the rows outside the group are much alike. For two levels together, neither may matter without the other. */
function isOddOneOut(slice: Slice, { rankShare }: PairScore): boolean {
  const { inside, terms } = slice;
  const [{ rest, variable }] = terms;
  const gap = rankGap(slice);
  if (terms.length > 1) return terms.every((term) => Math.abs(meanOf(term.rest) - 0.5) <= gap / 4);
  const share = inside.rows / (inside.rows + rest.rows);
  if (isTwoValued(variable)) return share <= MOST_SHARE_OF_TWO;
  const byChance = (variable.column.usable.distinct - 2) / (inside.rows + rest.rows);
  return 12 * gap * gap * share * (1 - share) >= (rankShare - byChance) * LEAST_SHARE_OF_DIFFERENCES;
}

async function draftOf(
  slice: Slice,
  compared: Omit<ContrastEvidence, "group">,
  { frame, runner }: PassContext,
): Promise<Draft<ContrastEvidence>> {
  const { target, terms, inside } = slice;
  const [group, columns] = [conditionsOf(terms), columnsOf([...variablesIn(terms), target])];
  const members = await selectRows(
    [...rowConditions(group, columns), wherePresent(target.column.usable)],
    runner,
    MOST_EXAMPLE_ROWS,
  );
  const reach = Math.min(1, Math.sqrt((10 * inside.rows) / target.codes.length));
  return {
    columns,
    severity: compared.likelyUnitError ? "warning" : "note",
    score: compared.likelyUnitError ? 78 : 14 + 36 * rankGap(slice) + 6 * reach,
    basis: sampleBasis(frame),
    evidence: {
      rows: members.count,
      exceptions: 0,
      exampleRows: firstExamples(members.rows),
      ...maskedIn(columns),
      group,
      ...compared,
    },
    chart: () => ({
      type: "bars",
      y: { label: `${compared.statistic} ${target.column.name}`, scale: "number" },
      labels: [showConditions(group), "the rest"],
      values: [Number(compared.inside), Number(compared.outside)],
      highlighted: [0],
    }),
  };
}

export const contrast = defineDetector<"contrast", ContrastEvidence>({
  id: "contrast",
  summary: "One group differs from the rest, perhaps by a constant multiple, the mark of a unit error",
  budget: "standard",
  cellFields: ["value", "inside", "outside"],

  async run(context) {
    const isMeasure = ({ grouped, isClock }: Variable): boolean => !grouped && !isClock;
    const plan = await planTasks(context, isMeasure, ({ grouped, isClock }) => grouped && !isClock);
    if (plan.tasks.length === 0) return notApplicable("no measure with a column of labels to group it");
    const tasks = plan.tasks.map((task) => ({ ...task, questions: [1, -1].map((sign) => ({ level: 0, sign })) }));
    const slices = await searchSlices(context, tasks, { mostConditions: 2, fewestRows: FEWEST_ROWS, holdsOut: false });
    const large = slices.filter(
      (slice) =>
        rankGap(slice) >= LEAST_RANK_GAP && (slice.terms.length > 1 || slice.inside.rows <= slice.terms[0].rest.rows),
    );
    const [screen, persistence] = await Promise.all([
      context.once(tableScreen),
      persistenceAmong(
        context,
        large.flatMap(({ target, terms }) => [target, ...variablesIn(terms)]),
      ),
    ]);
    const tried = [1, 2].map((length) => 2 * levelSlicesTried(tasks, length));
    const real = large.filter((slice) =>
      beatsChance(
        logSliceTail(slice, (variable) => persistence.independentShare(variable, slice.target)),
        tried[slice.terms.length - 1],
      ),
    );
    real.sort((a, b) => a.terms.length - b.terms.length || logSliceTail(a) - logSliceTail(b));
    const scores = await scoresOf(
      context,
      real.map(({ terms, target }) => [terms[0].variable, target]),
    );

    const said: { slice: Slice; compared: Omit<ContrastEvidence, "group"> }[] = [];
    const areTwins = (a: Variable, b: Variable): boolean => a === b || screenedStrength(screen, a, b) >= TWIN_STRENGTH;
    for (const [at, slice] of real.entries()) {
      await context.runner.pause();
      const isOdd = isOddOneOut(slice, scores[at]);
      // A unit error leaves hardly a row of the group among the rest.
      if (!isOdd && rankGap(slice) < 0.45) continue;
      const repeats = (other: Slice): boolean =>
        areTwins(other.target, slice.target) &&
        other.terms.some((a) => slice.terms.some((b) => areTwins(a.variable, b.variable)));
      const repeated = said.filter((other) => repeats(other.slice));
      if (
        repeated.some(({ compared }) => !compared.likelyUnitError) ||
        repeated.some((other) => other.slice.target === slice.target)
      )
        continue;
      const compared = compare(slice);
      const isUnmistakable = compared.likelyUnitError && apart(compared.multiple ?? 1) >= UNMISTAKABLE_FACTOR;
      const isHalves = isTwoValued(slice.terms[0].variable) && slice.terms.length === 1 && compared.likelyUnitError;
      if (isOdd || isUnmistakable || isHalves) said.push({ slice, compared });
    }
    said.sort((a, b) => Number(b.compared.likelyUnitError ?? false) - Number(a.compared.likelyUnitError ?? false));
    const findings = await Promise.all(
      said.slice(0, MOST_FINDINGS).map(({ slice, compared }) => draftOf(slice, compared, context)),
    );
    return {
      findings,
      coverage: searchCoverage(context, { ...plan.counts, findingsLeftOut: said.length - MOST_FINDINGS }),
    };
  },

  claim({ columns, evidence: { rows, group, statistic, inside, outside, multiple, likelyUnitError } }) {
    const where = `In the ${countOf(rows, "row")} where ${showConditions(group)}`;
    const values = `${showStatistic(inside)} against ${showStatistic(outside)}`;
    if (multiple === undefined) return `${where}, the ${statistic} ${columns.at(-1)} is ${values} elsewhere.`;
    const times = `about ${showNumber(apart(multiple), 2)} times ${multiple > 1 ? "larger" : "smaller"}`;
    return `${where}, ${columns.at(-1)} is ${times} than elsewhere (median ${values})${likelyUnitError ? ", as if in another unit" : ""}.`;
  },

  rows: async ({ columns, evidence, runner }) =>
    (
      await selectRows(
        [...rowConditions(evidence.group, columns), wherePresent(columns[columns.length - 1].usable)],
        runner,
      )
    ).rows,
});
