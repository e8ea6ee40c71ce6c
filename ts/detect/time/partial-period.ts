import type { Cell } from "../../column/cell.js";
import { isTime, periodName, type Step, secondsOf, UNIT_SECONDS } from "../../frame/time/step.js";
import type { TimeAxis } from "../../frame/time/time-axis.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { MOST_EXAMPLE_ROWS, type Statement } from "../finding.js";
import { countOf, showCount, showList } from "../wording.js";
import { edgesOf } from "./periods.js";
import { ARRIVAL_NOISE, type Tally, type ThinPeriod, thinPeriods } from "./thin-periods.js";
import { axisColumns, NO_TIME_AXIS, rowsBetween, showTime, soleStep, timeCell } from "./time-cells.js";
import { fullTimeline, MONTH, rowCounts, rowsFrom, startsOf, type Timeline } from "./timeline.js";
import { timelineChart } from "./timeline-chart.js";

/** `columns` has the entity's columns, where entities are counted, then the time's. */
export interface PartialPeriodEvidence {
  /** Absent for a panel whose times keep to no step. */
  step?: Step;
  /** How many of `columns` name the entity. With none, rows are counted. */
  entityColumns: number;
  /** How many periods are partial. */
  partial: number;
  /** The five emptiest. Each runs from `from` up to `end`, and `usual` is the median count of its like neighbours. */
  periods: { from: Cell; end: Cell; count: number; usual: number; place: "first" | "last" | "inner" }[];
}

const FEWEST_MONTHS = 6;

function draftOf(
  context: PassContext,
  timeline: Timeline,
  tally: Tally,
  thin: ThinPeriod[],
): Draft<PartialPeriodEvidence> {
  const { time } = timeline;
  const { step, edges, counts } = tally;
  const entityColumns = time.layout === "panel" ? time.entity.length : 0;
  const periods = thin
    .slice(0, MOST_EXAMPLE_ROWS)
    .map(({ period, usual }): PartialPeriodEvidence["periods"][number] => ({
      from: timeCell(time.index, edges[period]),
      end: timeCell(time.index, edges[period + 1]),
      count: counts[period],
      usual,
      place: period === 0 ? "first" : period === counts.length - 1 ? "last" : "inner",
    }));
  const [{ period }] = thin;
  const exampleRows = rowsFrom(timeline, edges[period], edges[period + 1]);
  // Any extract starts and ends somewhere. A period that is thin for another reason has lost rows.
  const isCut =
    entityColumns === 0 &&
    time.stretches.at(-1)?.step.unit !== step?.unit &&
    periods.every(({ place }) => place !== "inner");
  const columns = axisColumns(context.frame, entityColumns > 0);
  // A date beside an hour settles the day alone.
  const isDateEnough = entityColumns === 0 && isTime(columns[0].usable) && step && secondsOf(step) >= UNIT_SECONDS.day;
  return {
    columns: isDateEnough ? columns.slice(0, 1) : columns,
    ...(isCut ? { severity: "note", score: 38 } : { severity: "warning", score: 65 }),
    basis: "exact",
    evidence: {
      rows: time.index.present,
      exceptions: 0,
      exampleRows,
      step,
      entityColumns,
      partial: thin.length,
      periods,
    },
    chart: () => ({
      ...timelineChart(
        time,
        { label: entityColumns > 0 ? "entities" : "rows", scale: "number" },
        { times: edges, sums: counts },
        period,
      ),
      spans: [{ from: edges[period], to: edges[period + 1] }],
    }),
  };
}

async function entityTally(time: TimeAxis, counts: Uint32Array): Promise<Tally> {
  const { values } = await time.index.allLevels();
  const edges = new Float64Array(values.length + 1);
  edges.set(values);
  edges[values.length] = 2 * values[values.length - 1] - values[values.length - 2];
  return { ...soleStep(time), edges, counts };
}

/** The coarse periods, without end ones that only our own choice of period cuts short, and then the last month. */
function thinRows(timeline: Timeline): [Tally, ThinPeriod[]] {
  const { time, fine, coarse } = timeline;
  const tally = { ...coarse, counts: rowCounts(timeline, coarse.starts) };
  const isOwn = time.stretches.some(({ step }) => step.unit === coarse.step.unit);
  const isNatural = isOwn || ["day", "month", "year"].includes(coarse.step.unit);
  const isLast = ({ counts }: Tally, period: number): boolean => period === counts.length - 1;
  const thin = thinPeriods(tally, ARRIVAL_NOISE).filter(({ period }) =>
    isLast(tally, period) ? isNatural : period > 0 || isOwn,
  );
  if (thin.length > 0 || !isTime(time.index) || !["hour", "day"].includes(fine.step.unit)) return [tally, thin];
  const edges = edgesOf(MONTH, time.span, time.index);
  const months = { step: MONTH, edges, counts: rowCounts(timeline, startsOf(edges, fine.edges, 0)) };
  const thinMonths = edges.length > FEWEST_MONTHS ? thinPeriods(months, ARRIVAL_NOISE) : [];
  return [months, thinMonths.filter(({ period }) => isLast(months, period))];
}

function claim({
  columns,
  evidence: { step, entityColumns, partial, periods },
}: Statement<PartialPeriodEvidence>): string {
  const [{ from, count, usual, place }] = periods;
  const name = step ? periodName(step) : "period";
  const time = columns.slice(entityColumns);
  const which =
    place === "inner"
      ? `The ${name} ${step?.unit === "week" ? "of " : ""}${showTime(from, step)}`
      : `The ${place} ${name}${time.length === 1 ? ` of ${time[0]}` : ""}, ${showTime(from, step)},`;
  const has =
    entityColumns > 0
      ? `${countOf(count, "value")} of ${showList(columns.slice(0, entityColumns))}`
      : countOf(count, "row");
  const others = partial > 1 ? `; ${countOf(partial - 1, `other ${name}`)} ${partial > 2 ? "are" : "is"} thin too` : "";
  return `${which} has only ${has}, against a usual ${showCount(usual)}${others}.`;
}

export const partialPeriod = defineDetector<"partial-period", PartialPeriodEvidence>({
  id: "partial-period",
  summary: "A period has far fewer rows or entities than its neighbours.",
  budget: "standard",
  cellFields: ["from", "end"],
  async run(context) {
    const timeline = await context.once(fullTimeline);
    if (!timeline) return notApplicable(NO_TIME_AXIS);
    const { time } = timeline;
    if (time.layout === "series") return notApplicable("each period has one row");
    const entities = time.layout === "panel" && time.panel && (await entityTally(time, time.panel.sizes));
    const [tally, thin] = entities ? [entities, thinPeriods(entities, 0)] : thinRows(timeline);
    return { findings: thin.length > 0 ? [draftOf(context, timeline, tally, thin)] : [] };
  },
  claim,
  async rows({ evidence, frame, runner }) {
    const each = await Promise.all(evidence.periods.map(({ from, end }) => rowsBetween(frame, from, end, runner)));
    return Uint32Array.from(each.flatMap((rows) => [...rows])).sort();
  },
});
