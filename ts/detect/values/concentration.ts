import { type Cell, cellAt } from "../../column/cell.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { type RowCondition, wherePresent } from "../../index/select-rows.js";
import { topValuesChart } from "../column-charts.js";
import { defineDetector } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { showCell, showCount, showShare } from "../wording.js";
import { examplesWhere, rowsWhere, whereSameAs } from "./rows-where.js";
import { type Candidate, strongest } from "./strongest.js";

/** `rows` counts the rows where the column is present, and `exceptions` those of them with any other value. */
export interface ConcentrationEvidence {
  /** The commonest value. */
  value: Cell;
  count: number;
}

const LEAST_SHARE = 0.95;
/** A flag exists to mark the few, so it takes more for that to be news. */
const LEAST_FLAG_SHARE = 0.99;

function candidate(column: FrameColumn): Candidate | undefined {
  const { distinct, concentration } = column.usable;
  const least = column.role === "flag" ? LEAST_FLAG_SHARE : LEAST_SHARE;
  if (distinct < 2 || concentration.topShare < least) return undefined;
  return { column, score: 20 + (20 * (concentration.topShare - LEAST_SHARE)) / (1 - LEAST_SHARE) };
}

const whereUsual = (index: ColumnIndex): Promise<RowCondition> => whereSameAs(index, index.top.firstRows[0]);

const whereUnusual = async (index: ColumnIndex): Promise<RowCondition[]> => [
  wherePresent(index),
  { ...(await whereUsual(index)), not: true },
];

export const concentration = defineDetector<"concentration", ConcentrationEvidence>({
  id: "concentration",
  summary: "A column has one value in nearly every row.",
  budget: "quick",
  cellFields: ["value"],
  run: (context) =>
    strongest(context.frame.columns.map(candidate), context, async ({ column }) => {
      const { usable } = column;
      const [count] = usable.top.counts;
      return {
        severity: "note",
        evidence: {
          rows: usable.present,
          exceptions: usable.present - count,
          exampleRows: await examplesWhere(await whereUnusual(usable), context.runner),
          ...maskedIn([column]),
          value: cellAt(usable.column, usable.top.firstRows[0]),
          count,
        },
        chart: () => ({ ...topValuesChart(usable), highlighted: [0] }),
      };
    }),
  claim: ({ columns, evidence: { value, count, rows, exceptions } }) =>
    `${columns[0]} is ${showCell(value)} in all but ${showCount(exceptions)} of ${showCount(rows)} rows (${showShare(count / rows)}).`,
  rows: async ({ columns, runner }) => rowsWhere([await whereUsual(columns[0].usable)], runner),
  exceptions: async ({ columns, runner }) => rowsWhere(await whereUnusual(columns[0].usable), runner),
});
