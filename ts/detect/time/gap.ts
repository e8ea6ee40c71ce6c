import type { Cell } from "../../column/cell.js";
import { byContent, type Frame } from "../../frame/frame.js";
import { periodName, type Step, widthOf } from "../../frame/time/step.js";
import type { TimelineChart } from "../chart.js";
import { axisOf } from "../column-charts.js";
import { type Draft, defineDetector, notApplicable } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS, type Statement } from "../finding.js";
import { countOf, showCount, showList } from "../wording.js";
import { firstFindings } from "./first-findings.js";
import { type GapSearch, searchGaps } from "./gap-search.js";
import { countOfPeriods, entityCells, showEntity, showTime, timeCell } from "./time-cells.js";
import { fullTimeline } from "./timeline.js";

/**
 * `columns` has the entity's columns, then the time's. Between neighbouring times, their distance rounded to whole steps,
 * less one, is absent, if the step's `weekdays` and `hours` expect it. `exampleRows` are those that end the longest gaps.
 */
export interface GapEvidence {
  step: Step;
  /** The periods that have no row. In a panel, summed over the entities, each between its own first and last time. */
  absent: number;
  /** Those, and the periods that have a row. */
  expected: number;
  /** The runs of absent periods. */
  gaps: number;
  /** Times outside these were not counted. */
  first: Cell;
  last: Cell;
  /** Each time counted as the start of its calendar day. */
  byCalendarDay?: true;
  /** The five longest gaps, with the times on either side. */
  longest: { after: Cell; before: Cell; absent: number; entity?: Cell[] }[];
  /** In a panel: how many of `columns` name the entity, how many entities have gaps, and the five that lack most. */
  entities?: { columns: number; withGaps: number; worst: { entity: Cell[]; absent: number }[] };
}

const MOST_FINDINGS = 5;
const MOST_NAMED = 3;
const CHART_POINTS = 100;
/** Public holidays take about a twenty-fifth of business days, seldom more than three at a time. */
const MOST_HOLIDAY_SHARE = 0.06;
const LONGEST_HOLIDAY = 3;
/** A series that lacks this share of its periods is known to be patchy. */
const PATCHY_SHARE = 0.25;

function weight({ step, gaps }: GapSearch): Pick<Draft, "severity" | "score"> {
  const share = gaps.absent / (gaps.absent + gaps.present);
  if (step.unit === "number") return { severity: "note", score: 44 };
  const isBusiness = step.unit === "day" && step.weekdays !== undefined;
  const mayBeHolidays = isBusiness && share <= MOST_HOLIDAY_SHARE && gaps.lengths[gaps.longest[0]] <= LONGEST_HOLIDAY;
  return mayBeHolidays
    ? { severity: "note", score: 46 }
    : { severity: "warning", score: share < PATCHY_SHARE ? 70 : 55 };
}

/** The absent periods in each equal slice of the span, placed at the middle of their gap. */
function chartOf({ time, step, span, gaps, columns, entity = [] }: GapSearch): TimelineChart {
  const slices = Math.min(CHART_POINTS, Math.round((span.to - span.from) / widthOf(step, time)) + 1);
  const width = (span.to - span.from) / (slices - 1);
  const ys = new Array<number>(slices).fill(0);
  gaps.lengths.forEach((length, gap) => {
    ys[Math.min(slices - 1, Math.round(((gaps.after[gap] + gaps.before[gap]) / 2 - span.from) / width))] += length;
  });
  return {
    type: "timeline",
    x: axisOf(showList(columns.slice(entity.length).map(({ name }) => name)), time),
    y: { label: `absent ${periodName(step)}s`, scale: "number" },
    xs: ys.map((_, slice) => span.from + slice * width),
    ys,
    spans: Array.from(gaps.longest, (gap) => ({ from: gaps.after[gap], to: gaps.before[gap] })),
  };
}

function draftOf(search: GapSearch, frame: Frame): Draft<GapEvidence> {
  const { time, step, span, gaps, columns, byCalendarDay } = search;
  const entity = columns.slice(0, search.entity?.length ?? 0);
  const longest = Array.from(gaps.longest.subarray(0, MOST_EXAMPLE_ROWS));
  const worst = Array.from(gaps.worstRows.subarray(0, MOST_EXAMPLE_ROWS), (row, place) => ({
    entity: entityCells(entity, row),
    absent: gaps.worstAbsent[place],
  }));
  const evidence = {
    rows: time.present,
    exceptions: 0,
    exampleRows: longest.map((gap) => gaps.rows[gap]),
    ...maskedIn(columns),
    step,
    absent: gaps.absent,
    expected: gaps.absent + gaps.present,
    gaps: gaps.rows.length,
    first: timeCell(time, span.from),
    last: timeCell(time, span.to),
    ...(byCalendarDay && { byCalendarDay }),
    longest: longest.map((gap) => ({
      after: timeCell(time, gaps.after[gap]),
      before: timeCell(time, gaps.before[gap]),
      absent: gaps.lengths[gap],
      ...(entity.length > 0 && { entity: entityCells(entity, gaps.rows[gap]) }),
    })),
    ...(entity.length > 0 && { entities: { columns: entity.length, withGaps: gaps.entitiesWithGaps, worst } }),
  };
  const subject = (frame.time?.stretches.length ?? 0) > 1 ? String(span.from) : undefined;
  return { columns, subject, ...weight(search), basis: "exact", evidence, chart: () => chartOf(search) };
}

function claim({ columns, evidence }: Statement<GapEvidence>): string {
  const { step, absent, expected, gaps, entities } = evidence;
  const periodsOf = (count: number): string =>
    step.unit === "number" ? countOf(count, "value") : countOfPeriods(count, step);
  const [longest] = evidence.longest;
  const between = `between ${showTime(longest.after, step)} and ${showTime(longest.before, step)}`;
  const which = longest.absent > 1 ? `longest, of ${periodsOf(longest.absent)},` : "first";
  const where = gaps === 1 ? between : `in ${countOf(gaps, "gap")}; the ${which} lies ${between}`;
  if (!entities) {
    const subject = columns.length > 1 ? "The table" : columns[0];
    return `${subject} skips ${showCount(absent)} of ${periodsOf(expected)}, ${where}.`;
  }
  const { worst, withGaps } = entities;
  const label = showList(columns.slice(0, entities.columns));
  const lack = `no rows for ${periodsOf(worst[0].absent)}`;
  if (withGaps > MOST_NAMED && worst[0].absent * withGaps === absent)
    return `Each ${label} with a gap (${showCount(withGaps)} in all) has ${lack}; the ${which} lies ${between}.`;
  const first = `${label} ${showEntity(worst[0].entity)} has ${lack}`;
  if (withGaps === 1) return `${first}, ${where}.`;
  const others = worst.slice(1, MOST_NAMED).map((one) => `${showEntity(one.entity)} for ${showCount(one.absent)}`);
  const unnamed = withGaps > MOST_NAMED ? `, and ${countOf(withGaps - MOST_NAMED, "other")} for no more` : "";
  const named = unnamed ? [first, ...others].join(", ") : showList([first, ...others]);
  return `${named}${unnamed}: ${showCount(absent)} of ${periodsOf(expected)} in all, in ${countOf(gaps, "gap")}.`;
}

export const gap = defineDetector<"gap", GapEvidence>({
  id: "gap",
  summary: "Periods are absent from a series, from a panel's entities, or from a run of numbers.",
  budget: "quick",
  cellFields: ["first", "last", "after", "before", "entity"],
  async run({ frame, runner, once }) {
    const searches = await searchGaps(frame, runner, () => once(fullTimeline));
    if (searches.length === 0) return notApplicable("no times keep to a step, and no run of numbers skips any");
    const drafts = searches.filter(({ gaps }) => gaps.absent > 0).map((search) => draftOf(search, frame));
    drafts.sort(
      (a, b) => b.score - a.score || b.evidence.absent - a.evidence.absent || byContent(a.columns[0], b.columns[0]),
    );
    return firstFindings(drafts, MOST_FINDINGS);
  },
  claim,
  async rows({ columns, evidence, frame, runner }) {
    const search = (await searchGaps(frame, runner)).find(
      (search) =>
        search.columns.at(-1) === columns.at(-1) && timeCell(search.time, search.span.from) === evidence.first,
    );
    return search?.gaps.rows.toSorted() ?? [];
  },
});
