import { type Cell, cellAt } from "../../column/cell.js";
import type { FrameColumn } from "../../frame/frame.js";
import { type Draft, defineDetector } from "../detector.js";
import { countOf, rowsOutOf, showCell, showList } from "../wording.js";

/** `rows` is the table's row count, and there are no `exceptions`. */
export interface ConstantEvidence {
  /** Each column's one value. */
  values: Cell[];
  /** The rows that hold it, in each column. It is missing in the others. */
  counts: number[];
}

/** One value in a column that is otherwise empty is no sign that it cannot vary. */
const FEWEST_ROWS = 2;

const draft = (columns: FrameColumn[], rows: number, isComplete: boolean): Draft<ConstantEvidence> => ({
  columns,
  severity: "note",
  score: isComplete ? 44 : 26,
  basis: "exact",
  evidence: {
    rows,
    exceptions: 0,
    exampleRows: [],
    values: columns.map(({ raw }) => cellAt(raw.column, raw.top.firstRows[0])),
    counts: columns.map(({ raw }) => raw.present),
  },
});

export const constant = defineDetector<"constant", ConstantEvidence>({
  id: "constant",
  summary: "A column has one value.",
  budget: "quick",
  cellFields: ["values"],
  run({ frame: { columns, rowCount } }) {
    const constants = columns.filter(({ raw, usable }) => raw.distinct === 1 && usable.present >= FEWEST_ROWS);
    const findings = [true, false].flatMap((isComplete) => {
      const group = constants.filter(({ raw }) => (raw.missing === 0) === isComplete);
      return group.length > 0 ? [draft(group, rowCount, isComplete)] : [];
    });
    return { findings };
  },
  claim({ columns, evidence: { values, counts, rows } }) {
    const isComplete = counts[0] === rows;
    if (columns.length === 1) {
      const where = isComplete
        ? `in ${rowsOutOf(rows, rows)}`
        : `wherever it is present (${rowsOutOf(counts[0], rows)})`;
      return `${columns[0]} is ${showCell(values[0])} ${where}.`;
    }
    const each = columns.map((name, at) => `${name} (${showCell(values[at])})`);
    const where = isComplete ? `in ${rowsOutOf(rows, rows)}` : "wherever they are present";
    return `${countOf(columns.length, "column")} have one value ${where}: ${showList(each)}.`;
  },
});
