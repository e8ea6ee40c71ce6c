import { type Cell, cellAt } from "../../column/cell.js";
import { defineDetector } from "../detector.js";
import type { Evidence } from "../finding.js";
import { countOf, showCell, showList } from "../wording.js";

/** `rows` is the table's row count. Its one exception is the row of totals, which `exampleRows` gives. */
export interface TotalsRowEvidence {
  place: "first" | "last" | "between";
  /** The row's cell in each column. It is the sum of the column's other values, up to their rounding. */
  totals: Cell[];
  /** A cell of the row that calls it a total. */
  label?: Cell;
}

export const totalsRow = defineDetector<"totals-row", TotalsRowEvidence>({
  id: "totals-row",
  summary: "One row is the sum of the others.",
  budget: "quick",
  cellFields: ["totals", "label"],
  run({ frame: { totals: found, columns: included, rowCount } }) {
    const columns = included.filter(({ position }) => found?.summed.includes(position));
    if (!found || columns.length === 0) return { findings: [] };
    const { row, label } = found;
    const evidence: Evidence & TotalsRowEvidence = {
      rows: rowCount,
      exceptions: 1,
      exampleRows: [row],
      place: row === rowCount - 1 ? "last" : row === 0 ? "first" : "between",
      totals: columns.map(({ raw }) => cellAt(raw.column, row)),
      ...(label !== undefined && { label }),
    };
    return { findings: [{ columns, severity: "problem", score: 90, basis: "exact", evidence }] };
  },
  claim({ columns, evidence: { place, label, rows } }) {
    const which = `${place === "between" ? "One" : `The ${place}`} row${label ? ` (${showCell(label)})` : ""}`;
    const sums = `the totals of the other ${countOf(rows - 1, "row")} in ${showList(columns)}`;
    return `${which} holds ${sums}, so any sum over the table counts everything twice.`;
  },
  rows: async ({ evidence }) => evidence.exampleRows,
  exceptions: async ({ evidence }) => evidence.exampleRows,
});
