import { type Cell, cellAt, cellOfNumber } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import { type Level, rowsIn } from "../../frame/ends.js";
import type { Frame, FrameColumn } from "../../frame/frame.js";
import type { Step } from "../../frame/time/step.js";
import type { ColumnIndex, Levels } from "../../index/column-index.js";
import type { RowCondition } from "../../index/select-rows.js";
import { histogramChart } from "../column-charts.js";
import { defineDetector, type PassContext, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { showWhen, soleStep, timeOfRow } from "../time/time-cells.js";
import { countOf, showCell, showCount, showList, showStatistic } from "../wording.js";
import { type ColumnOutliers, columnOutliers } from "./column-outliers.js";
import { type FarInGroup, type GroupOutliers, groupOutliers } from "./group-outliers.js";
import { examplesWhere, rowsWhere, unionOf } from "./rows-where.js";
import { type Candidate, type Described, strongest } from "./strongest.js";

/** The far values are the finite ones below `restMin` or above `restMax`. */
export interface FarFromRest {
  count: number;
  /** Up to five of the far values: the largest ones, then the smallest. */
  values: Cell[];
  restMin: Cell;
  restMax: Cell;
}

/**
 * `rows` counts the finite values of the last column, and `exceptions` the far ones. Where there are two columns the
 * first is a grouping, only rows that have a group count, and the other fields describe the first of `groups`.
 */
export interface OutlierEvidence extends FarFromRest {
  groups?: (FarFromRest & { group: Cell })[];
  /** In a time series: when each of `values` first occurs, and the step that the times keep to, if there is one. */
  times?: Cell[];
  step?: Step;
}

interface Found extends Candidate {
  draft(): Promise<Omit<Described<OutlierEvidence>, "severity">>;
}

/** Fewer values than this cannot show whether the column has a heavy tail. */
const FEWEST_ROWS_TO_WARN = 50;
/** A few far ids may be slips or test records, and bend no statistic. More are another series of numbers. */
const MOST_ODD_IDS = 3;
const ODD_ID_SCORE = 34;
const MOST_VALUES = 5;
const MOST_SHOWN = 3;
/** Within a group, more far values than this share are a mixture that the grouping does not explain. */
const MOST_GROUPS_SHARE = 0.01;

/** `not` lets missing and infinite rows through. Ruling them out sends the column again, so it is done only if need be. */
function whereFar(index: ColumnIndex, min: number, max: number): RowCondition[] {
  const outside = { index, min, max, not: true };
  if (index.missing + index.infinite === 0) return [outside];
  return [{ index, min: -Number.MAX_VALUE, max: Number.MAX_VALUE }, outside];
}

const earliest = (rows: number[]): number[] => firstExamples(rows.sort((a, b) => a - b));

/** Events in no order may be dated by anything, such as a birthday, so their times say nothing of a value. */
function timesOf({ role }: FrameColumn, rows: number[], { time }: Frame): Pick<OutlierEvidence, "times" | "step"> {
  if (!time || role !== "measure" || (time.layout === "events" && !time.index.sorted)) return {};
  const times = rows.map((row) => timeOfRow(time, row));
  return times.includes(null) ? {} : { times, ...soleStep(time) };
}

function inColumn(column: FrameColumn, { far, rest }: ColumnOutliers, { frame, runner }: PassContext): Found {
  const { usable } = column;
  const [min, max] = rest.map(({ value }) => value);
  const distance = Math.max(...far.map(({ value }) => Math.max(value - max, min - value))) / (max - min);
  const cell = ({ firstRow }: Level): Cell => cellAt(usable.column, firstRow);
  const named = far.slice(0, MOST_VALUES);
  const marks = named.map((level) => ({ value: level.value, label: showStatistic(cell(level)) }));
  // The index has the first row of each value, so only a far value that repeats takes a pass over the rows.
  const exampleRows = async (): Promise<number[]> =>
    rowsIn(far) === far.length
      ? earliest(far.map(({ firstRow }) => firstRow))
      : examplesWhere(whereFar(usable, min, max), runner);
  const draft: Found["draft"] = async () => ({
    evidence: {
      rows: usable.present - usable.infinite,
      exceptions: rowsIn(far),
      exampleRows: await exampleRows(),
      ...maskedIn([column]),
      count: rowsIn(far),
      values: named.map(cell),
      restMin: cell(rest[0]),
      restMax: cell(rest[1]),
      ...timesOf(
        column,
        named.map(({ firstRow }) => firstRow),
        frame,
      ),
    },
    chart: () => histogramChart(column, marks),
  });
  return { column, score: column.role === "identifier" ? ODD_ID_SCORE : 84 - 38 / (1 + distance / 4), draft };
}

/** The first row of each of a group's first few far values. */
const namedIn = ({ far }: FarInGroup): FarInGroup["far"] =>
  far.filter(({ value }, at) => value !== far[at - 1]?.value).slice(0, MOST_VALUES);

const labelOfCode = ({ column, levels }: ColumnIndex, code: number): Cell =>
  cellAt(column, (levels as Levels).firstRows[code - 1]);

function inGroups({ measure, group, rows, found }: GroupOutliers, frame: Frame): Found | undefined {
  const cell = (value: number): Cell => cellOfNumber(measure.usable.column as NumberCol, value);
  const groups = found.map((within) => ({
    group: labelOfCode(group.usable, within.code),
    count: within.far.length,
    values: namedIn(within).map(({ value }) => cell(value)),
    restMin: cell(within.restMin),
    restMax: cell(within.restMax),
  }));
  if (groups.length > 1 && rowsIn(groups) > Math.max(MOST_VALUES, rows * MOST_GROUPS_SHARE)) return undefined;
  const { group: _, ...first } = groups[0];
  const columns = [group, measure];
  const draft: Found["draft"] = async () => ({
    columns,
    evidence: {
      rows,
      exceptions: rowsIn(groups),
      exampleRows: earliest(found.flatMap(({ far }) => far.map(({ row }) => row))),
      ...maskedIn(columns),
      ...first,
      groups,
      ...timesOf(
        measure,
        namedIn(found[0]).map(({ row }) => row),
        frame,
      ),
    },
    chart: () => histogramChart(measure, [{ value: found[0].far[0].value, label: showCell(groups[0].group) }]),
  });
  return { column: measure, score: 60, draft };
}

async function farRows({
  columns,
  evidence: { groups },
  frame,
  runner,
}: RowsRequest<OutlierEvidence>): Promise<Uint32Array> {
  const [{ usable }] = columns;
  if (!groups) {
    const [min, max] = columnOutliers(columns[0], frame)?.rest.map(({ value }) => value) ?? [-Infinity, Infinity];
    return rowsWhere(whereFar(usable, min, max), runner);
  }
  const labels = Array.from({ length: usable.distinct }, (_, at) => labelOfCode(usable, at + 1));
  const lists = groups.map(({ group, restMin, restMax }) => {
    const inGroup = { index: usable, codes: [labels.indexOf(group) + 1] };
    return rowsWhere([inGroup, ...whereFar(columns[1].usable, Number(restMin), Number(restMax))], runner);
  });
  return unionOf(await Promise.all(lists));
}

/** "1 value (600 on 2024-03-31)", or "4 values (such as 410, 400 and -300)" */
function showFar({ count, values, times, step }: OutlierEvidence): string {
  const shown = values
    .slice(0, MOST_SHOWN)
    .map((value, at) => `${showStatistic(value, 6)}${times ? ` ${showWhen(times[at], step)}` : ""}`);
  // A value that repeats has more times than the one that is shown.
  const isPartial = (times ? count : values.length) > shown.length;
  return `${countOf(count, "value")} (${isPartial ? "such as " : ""}${showList(shown)})`;
}

const isExamined = ({ role, usable }: FrameColumn): boolean =>
  usable.numbers !== undefined && (role === "measure" || role === "time" || role === "identifier");

export const outlier = defineDetector<"outlier", OutlierEvidence>({
  id: "outlier",
  summary: "A few values lie far from the rest of their column, or of their group.",
  budget: "quick",
  cellFields: ["values", "restMin", "restMax", "group", "times"],
  async run(context) {
    const { frame, budget } = context;
    const found: (Found | undefined)[] = [];
    const others: FrameColumn[] = [];
    for (const column of frame.columns.filter(isExamined)) {
      const outliers = columnOutliers(column, frame);
      const isSecondSeries = column.role === "identifier" && rowsIn(outliers?.far ?? []) > MOST_ODD_IDS;
      found.push(outliers && !isSecondSeries ? inColumn(column, outliers, context) : undefined);
      if (!outliers && column.role === "measure" && budget !== "quick") others.push(column);
    }
    const { outliers, pairsLeftOut } = await groupOutliers(others, context);
    found.push(...outliers.flatMap((within) => inGroups(within, frame) ?? []));
    const result = await strongest(found, context, async ({ column, draft }) => ({
      severity: column.usable.present < FEWEST_ROWS_TO_WARN || column.role === "identifier" ? "note" : "warning",
      ...(await draft()),
    }));
    if (pairsLeftOut === 0) return result;
    const counts = { ...result.coverage?.counts, pairsLeftOut };
    return { ...result, coverage: { status: "capped", reason: "not every grouping was tried", counts } };
  },
  claim({ columns, evidence }) {
    const { count, exceptions, restMin, restMax, groups, rows } = evidence;
    const far = showFar(evidence);
    const range = `from ${showStatistic(restMin, 4)} to ${showStatistic(restMax, 4)}`;
    if (!groups) return `${columns[0]} has ${far} far from the other ${showCount(rows - count)}, which run ${range}.`;
    const elsewhere = groups.length > 1 ? `; other groups have ${showCount(exceptions - count)} more` : "";
    const where = `Where ${columns[0]} is ${showCell(groups[0].group)}`;
    return `${where}, ${columns[1]} has ${far} far from that group's others, which run ${range}${elsewhere}.`;
  },
  rows: farRows,
  exceptions: farRows,
});
