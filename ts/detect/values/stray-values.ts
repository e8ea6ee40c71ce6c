import { type Cell, cellAt } from "../../column/cell.js";
import type { FrameColumn, Role } from "../../frame/frame.js";
import { whereMissing, wherePresent } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { histogramChart } from "../column-charts.js";
import { defineDetector, type RowsRequest } from "../detector.js";
import { firstExamples } from "../evidence.js";
import { showCell, showCount, showList } from "../wording.js";
import { rowsWhere } from "./rows-where.js";
import { strongest } from "./strongest.js";

/** `rows` counts the present cells other than placeholder words, and `exceptions` those of them that do not parse. */
export interface StrayValuesEvidence {
  parsedAs: "number" | "date";
  /** The same as `exceptions`. */
  count: number;
  /** The first few distinct strays. */
  values: Cell[];
}

const MOST_ROWS_READ = 50;
const MOST_VALUES = 5;
/** Where numbers are labels, more letters than this among them are labels too: boats 1 to 16, C and D. */
const MOST_SLIPS_SHARE = 0.02;
const MOST_SLIPS = 10;
const LABEL_ROLES: readonly Role[] = ["identifier", "dimension"];

async function strayRows({ strays }: FrameColumn, runner: Runner, limit?: number): Promise<Uint32Array> {
  return strays
    ? rowsWhere([whereMissing(strays.parsed), wherePresent(strays.text)], runner, limit)
    : new Uint32Array(0);
}

const allStrayRows = ({ columns, runner }: RowsRequest<StrayValuesEvidence>): Promise<Uint32Array> =>
  strayRows(columns[0], runner);

export const strayValues = defineDetector<"stray-values", StrayValuesEvidence>({
  id: "stray-values",
  summary: "A column is nearly all numbers or dates, with a few cells that are not.",
  budget: "quick",
  cellFields: ["values"],
  run(context) {
    const candidates = context.frame.columns.map((column) => {
      const { strays } = column;
      const count = strays ? strays.text.present - strays.parsed.present : 0;
      if (!strays || count === 0) return undefined;
      const share = count / column.raw.present;
      const isMeant =
        count > Math.max(1, Math.min(MOST_SLIPS, column.raw.present * MOST_SLIPS_SHARE)) &&
        LABEL_ROLES.includes(column.role);
      // The fewer they are, the surer it is that they are mistakes.
      return { column, count, parsed: strays.parsed, isMeant, score: (isMeant ? 36 : 86) - 40 * share };
    });
    return strongest(candidates, context, async ({ column, count, parsed, isMeant }) => {
      const rows = await strayRows(column, context.runner, MOST_ROWS_READ);
      const values = [...new Set(Array.from(rows, (row) => cellAt(column.raw.column, row)))].slice(0, MOST_VALUES);
      const parsedAs = parsed.column.kind === "Date" || parsed.column.kind === "Datetime" ? "date" : "number";
      return {
        severity: isMeant ? "note" : "problem",
        evidence: {
          rows: parsed.present + count,
          exceptions: count,
          exampleRows: firstExamples(rows),
          parsedAs,
          count,
          values,
        },
        chart: () => histogramChart(column),
      };
    });
  },
  claim({ columns, evidence: { parsedAs, count, rows, values } }) {
    const shown = values.slice(0, 3).map(showCell);
    const examples = `${values.length > shown.length || count > MOST_ROWS_READ ? "such as " : ""}${showList(shown)}`;
    const strays = `${showCount(count)} of ${showCount(rows)} cells (${examples})`;
    return `${columns[0]} holds ${parsedAs}s except in ${strays}, so it is read as text.`;
  },
  rows: allStrayRows,
  exceptions: allStrayRows,
});
