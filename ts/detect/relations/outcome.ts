import type { Cell } from "../../column/cell.js";
import type { Chart } from "../chart.js";
import { histogramChart, topValuesChart } from "../column-charts.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { sampleBasis } from "../evidence.js";
import { countOf, showCell, showList, showShare, showStatistic } from "../wording.js";
import { type Group, type GroupMean, groupBars, groupMeans, indicatorOf, quotable, statisticCell } from "./groups.js";
import { isCorrelation, type Link } from "./pairs/score.js";
import { type Driver, mainDrivers, namedDrivers } from "./probe.js";
import { measuredOn, searchCoverage, showExtremes, showingApart } from "./reporting.js";
import { findDrivers } from "./targets/find-drivers.js";
import { shapeOf } from "./targets/shape.js";
import { UNUSABLE_TARGET } from "./targets/target-links.js";
import { type TargetModel, targetModel } from "./targets/target-model.js";
import { commonLevels, isTwoValued, levelCell, levelsOf, type Variable } from "./variables.js";

/** A finding on the target alone describes it. One with a driver before it says how the target follows that. */
export interface OutcomeEvidence {
  /** The commonest classes, of `rows` rows that have the target. */
  classes?: { value: Cell; count: number }[];
  /** A measure's 5th, 50th and 95th percentiles. */
  percentiles?: Cell[];
  /**
   * The share of the target's variation that a model explains in held-out rows, leaks aside. 0 if none beats chance.
   */
  explained?: number;
  drivers?: Driver[];

  shape?: "groups" | "line" | "step" | "curve";
  /** Set where the means are the shares of this class. */
  value?: Cell;
  /** The target's mean by group, lowest first, or along ascending bands of the driver. */
  means?: GroupMean[];
  /** Where a step is. */
  threshold?: Cell;
}

const MOST_CLASSES = 12;
const MOST_DRIVERS = 5;
const MOST_LISTED_GROUPS = 24;

function summaryOf({ target, levels, verdict }: TargetModel): Draft<OutcomeEvidence> {
  const { column } = target;
  const { numbers, present } = column.usable;
  const isClasses = levels[0] > 0 || !numbers;
  const spread = isClasses
    ? {
        classes: commonLevels(target, MOST_CLASSES).map((code) => ({
          value: levelCell(target, code),
          count: levelsOf(target).counts[code - 1],
        })),
      }
    : { percentiles: [5, 50, 95].map((percent) => statisticCell(target, numbers.percentiles[percent])) };
  const model = { explained: verdict?.explained ?? 0, drivers: verdict ? namedDrivers(mainDrivers(verdict)) : [] };
  return {
    columns: [column],
    severity: "note",
    score: 84,
    basis: "sampled",
    evidence: { ...measuredOn([column], present), ...spread, ...model },
    chart: () => (isClasses ? topValuesChart(column.usable) : histogramChart(column)),
  };
}

function driverOf(
  driver: Variable,
  link: Link,
  { target, levels, fits, features }: TargetModel,
  { frame }: PassContext,
): Draft<OutcomeEvidence> {
  const gains = fits.map((fit) => fit.gains[features.indexOf(driver)]);
  const level = levels[Math.max(0, gains.indexOf(Math.max(...gains)))];
  const response = level > 0 ? indicatorOf(target, level) : target.values;
  const y = {
    label:
      level > 0
        ? `share where ${target.column.name} is ${showCell(levelCell(target, level))}`
        : `mean ${target.column.name}`,
    scale: level > 0 ? "share" : "number",
  } as const;
  const meanOf = ({ rows, mean }: Group, value: Cell): GroupMean => ({
    value,
    rows,
    mean: level > 0 ? mean : statisticCell(target, mean),
  });
  let details: OutcomeEvidence;
  let chart: Chart;
  if (driver.grouped && (!isCorrelation(link) || isTwoValued(driver))) {
    const groups = quotable(groupMeans(driver.codes, response));
    const listed = groups.toSpliced(MOST_LISTED_GROUPS / 2, Math.max(0, groups.length - MOST_LISTED_GROUPS));
    details = { shape: "groups", means: listed.map((group) => meanOf(group, levelCell(driver, group.code))) };
    chart = groupBars(driver, groups, y);
  } else {
    const { bands, ...shape } = shapeOf(driver, response);
    details = { ...shape, means: bands.map((band) => meanOf(band, band.middle)) };
    chart = {
      type: "bars",
      y,
      labels: bands.map(({ middle }) => showStatistic(middle)),
      values: bands.map(({ mean }) => mean),
    };
  }
  const columns = [driver.column, target.column];
  return {
    columns,
    severity: "note",
    score: 68 + 15 * link.strength,
    basis: details.shape === "groups" ? sampleBasis(frame) : "sampled",
    evidence: {
      ...measuredOn(columns, link.score.rows),
      ...details,
      ...(level > 0 && { value: levelCell(target, level) }),
    },
    chart: () => chart,
  };
}

function summaryClaim(
  target: string,
  { rows, classes, percentiles = [], explained = 0, drivers = [] }: OutcomeEvidence & { rows: number },
): string {
  const [low, median, high] = percentiles.map(showingApart(percentiles));
  const shares = (classes?.length === 2 ? classes.slice(1) : classes)?.map(
    ({ value, count }) => `${showCell(value)} in ${showShare(count / rows)}`,
  );
  const spread = shares
    ? `is ${showList(shares.slice(0, 3))} of ${countOf(rows, "row")}`
    : `has a median of ${median}, with nine in ten values from ${low} to ${high}`;
  const chiefly = drivers.length > 0 ? `, chiefly from ${showList(drivers.map(({ column }) => column))}` : "";
  const model =
    explained > 0
      ? `a model explains ${showShare(explained)} of its variation in held-out rows${chiefly}`
      : "no model, leaks aside, predicts it better than chance";
  return `${target} ${spread}; ${model}.`;
}

export const outcome = defineDetector<"outcome", OutcomeEvidence>({
  id: "outcome",
  summary: "The target's distribution, which groups differ in it, and the shape of each driver",
  budget: "standard",
  needsTarget: true,
  cellFields: ["value", "percentiles", "mean", "threshold"],

  async run(context) {
    const model = await context.once(targetModel);
    if (!model) return notApplicable(UNUSABLE_TARGET);
    const drivers = await findDrivers(context, model);
    const findings = drivers.slice(0, MOST_DRIVERS).map(([driver, link]) => driverOf(driver, link, model, context));
    const counts = {
      features: model.features.length,
      featuresLeftOut: model.featuresLeftOut,
      findingsLeftOut: drivers.length - MOST_DRIVERS,
    };
    return { findings: [summaryOf(model), ...findings], coverage: searchCoverage(context, counts) };
  },

  claim({ columns: [driver, target], evidence }) {
    const { shape, value, means, threshold = null } = evidence;
    if (!means) return summaryClaim(driver, evidence);
    const subject =
      value === undefined ? `The mean of ${target}` : `The share of rows where ${target} is ${showCell(value)}`;
    const [showMean, showPlace] = [
      showingApart(means.map(({ mean }) => mean)),
      showingApart(means.map((band) => band.value)),
    ];
    const show = (mean: Cell): string =>
      value !== undefined && typeof mean === "number" ? showShare(mean) : showMean(mean);
    if (shape === "groups") return `${subject} runs ${showExtremes(driver, means, show)}.`;
    const [first, last] = [means[0], means[means.length - 1]];
    if (shape === "step")
      return `${subject} steps from ${show(first.mean)} to ${show(last.mean)} as ${driver} passes ${showCell(threshold)}.`;
    const near = (band: GroupMean): string => `${show(band.mean)} near ${showPlace(band.value)}`;
    if (shape === "line") return `${subject} follows ${driver} in a line, from ${near(first)} to ${near(last)}.`;
    const byMean = means.toSorted((a, b) => Number(a.mean) - Number(b.mean));
    const turns = [byMean[0], byMean[byMean.length - 1]].filter((band) => band !== first && band !== last);
    const through = means.filter(
      (band, at) => turns.includes(band) || (turns.length === 0 && at === means.length >> 1 && band !== last),
    );
    return `${subject} follows ${driver} in a curve: ${showList([first, ...through, last].map(near))}.`;
  },
});
