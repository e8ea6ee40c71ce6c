import { type Cell, cellAt, cellOfNumber } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import { type Level, rowsIn } from "../../frame/ends.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex, Levels } from "../../index/column-index.js";
import type { RowCondition } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { histogramChart } from "../column-charts.js";
import { defineDetector, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, showCell, showCount, showList, showStatistic } from "../wording.js";
import { type ColumnOutliers, columnOutliers } from "./column-outliers.js";
import { type FarInGroup, type GroupOutliers, groupOutliers } from "./group-outliers.js";
import { rowsWhere, unionOf } from "./rows-where.js";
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
/** Within a group, more far values than this share are a mixture that the grouping does not explain. */
const MOST_GROUPS_SHARE = 0.01;

const whereFar = (index: ColumnIndex, min: number, max: number): RowCondition[] => [
  { index, min: -Number.MAX_VALUE, max: Number.MAX_VALUE },
  { index, min, max, not: true },
];

function inColumn(column: FrameColumn, { far, rest }: ColumnOutliers, runner: Runner): Found {
  const { usable } = column;
  const [min, max] = rest.map(({ value }) => value);
  const distance = Math.max(...far.map(({ value }) => Math.max(value - max, min - value))) / (max - min);
  const cell = ({ firstRow }: Level): Cell => cellAt(usable.column, firstRow);
  const marks = far.slice(0, MOST_VALUES).map((level) => ({ value: level.value, label: showStatistic(cell(level)) }));
  const draft: Found["draft"] = async () => ({
    evidence: {
      rows: usable.present - usable.infinite,
      exceptions: rowsIn(far),
      exampleRows: firstExamples(await rowsWhere(whereFar(usable, min, max), runner, MOST_EXAMPLE_ROWS)),
      ...maskedIn([column]),
      count: rowsIn(far),
      values: far.slice(0, MOST_VALUES).map(cell),
      restMin: cell(rest[0]),
      restMax: cell(rest[1]),
    },
    chart: () => histogramChart(column, marks),
  });
  return { column, score: column.role === "identifier" ? ODD_ID_SCORE : 84 - 38 / (1 + distance / 4), draft };
}

async function rowsInGroups(
  [group, measure]: readonly FrameColumn[],
  found: readonly Omit<FarInGroup, "far">[],
  runner: Runner,
): Promise<Uint32Array> {
  const lists = found.map(({ code, restMin, restMax }) =>
    rowsWhere([{ index: group.usable, codes: [code] }, ...whereFar(measure.usable, restMin, restMax)], runner),
  );
  return unionOf(await Promise.all(lists));
}

const labelOfCode = ({ column, levels }: ColumnIndex, code: number): Cell =>
  cellAt(column, (levels as Levels).firstRows[code - 1]);

function inGroups({ measure, group, rows, found }: GroupOutliers, runner: Runner): Found | undefined {
  const cell = (value: number): Cell => cellOfNumber(measure.usable.column as NumberCol, value);
  const groups = found.map(({ code, far, restMin, restMax }) => ({
    group: labelOfCode(group.usable, code),
    count: far.length,
    values: [...new Set(far)].slice(0, MOST_VALUES).map(cell),
    restMin: cell(restMin),
    restMax: cell(restMax),
  }));
  if (groups.length > 1 && rowsIn(groups) > Math.max(MOST_VALUES, rows * MOST_GROUPS_SHARE)) return undefined;
  const { group: _, ...first } = groups[0];
  const columns = [group, measure];
  const draft: Found["draft"] = async () => ({
    columns,
    evidence: {
      rows,
      exceptions: rowsIn(groups),
      exampleRows: firstExamples(await rowsInGroups(columns, found, runner)),
      ...maskedIn(columns),
      ...first,
      groups,
    },
    chart: () => histogramChart(measure, [{ value: found[0].far[0], label: showCell(groups[0].group) }]),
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
  const found = groups.map(({ group, restMin, restMax }) => ({
    code: labels.indexOf(group) + 1,
    restMin: Number(restMin),
    restMax: Number(restMax),
  }));
  return rowsInGroups(columns, found, runner);
}

const isExamined = ({ role, usable }: FrameColumn): boolean =>
  usable.numbers !== undefined && (role === "measure" || role === "time" || role === "identifier");

export const outlier = defineDetector<"outlier", OutlierEvidence>({
  id: "outlier",
  summary: "A few values lie far from the rest of their column, or of their group.",
  budget: "quick",
  cellFields: ["values", "restMin", "restMax", "group"],
  async run(context) {
    const { frame, runner, budget } = context;
    const found: (Found | undefined)[] = [];
    const others: FrameColumn[] = [];
    for (const column of frame.columns.filter(isExamined)) {
      const outliers = columnOutliers(column, frame);
      const isSecondSeries = column.role === "identifier" && rowsIn(outliers?.far ?? []) > MOST_ODD_IDS;
      found.push(outliers && !isSecondSeries ? inColumn(column, outliers, runner) : undefined);
      if (!outliers && column.role === "measure" && budget !== "quick") others.push(column);
    }
    const { outliers, pairsLeftOut } = await groupOutliers(others, context);
    found.push(...outliers.flatMap((within) => inGroups(within, runner) ?? []));
    const result = await strongest(found, context, async ({ column, draft }) => ({
      severity: column.usable.present < FEWEST_ROWS_TO_WARN || column.role === "identifier" ? "note" : "warning",
      ...(await draft()),
    }));
    if (pairsLeftOut === 0) return result;
    const counts = { ...result.coverage?.counts, pairsLeftOut };
    return { ...result, coverage: { status: "capped", reason: "not every grouping was tried", counts } };
  },
  claim({ columns, evidence: { count, exceptions, values, restMin, restMax, groups, rows } }) {
    const shown = showList(values.slice(0, 3).map((value) => showStatistic(value, 6)));
    const far = `${countOf(count, "value")} (${values.length > 3 ? "such as " : ""}${shown})`;
    const range = `from ${showStatistic(restMin, 4)} to ${showStatistic(restMax, 4)}`;
    if (!groups) return `${columns[0]} has ${far} far from the other ${showCount(rows - count)}, which run ${range}.`;
    const elsewhere = groups.length > 1 ? `; other groups have ${showCount(exceptions - count)} more` : "";
    const where = `Where ${columns[0]} is ${showCell(groups[0].group)}`;
    return `${where}, ${columns[1]} has ${far} far from that group's others, which run ${range}${elsewhere}.`;
  },
  rows: farRows,
  exceptions: farRows,
});
