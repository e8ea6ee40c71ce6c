import { type Cell, cellAt } from "../../column/cell.js";
import { isoDate } from "../../column/iso-time.js";
import type { FrameColumn } from "../../frame/frame.js";
import { histogramChart } from "../column-charts.js";
import { type Draft, defineDetector } from "../detector.js";
import { groupBy } from "../group-by.js";
import { labelOf, showCell, showList } from "../wording.js";
import { holdsDateSerials, UNIX_EPOCH_SERIAL } from "./date-serials.js";

/** `rows` is the table's row count, and there are no `exceptions`. */
export interface WrongTypeEvidence {
  /** Text that is numbers with a unit, or plain numbers; or numbers that count days as spreadsheets do. */
  holds: "amounts" | "numbers" | "dates";
  /** The cell with the largest value in each column. */
  examples: Cell[];
  /** For dates: the day that the first example stands for. */
  date?: Cell;
}

type Holds = WrongTypeEvidence["holds"];

function misfitIn(column: FrameColumn): Holds | undefined {
  if (column.strays?.unit) return "amounts";
  if (column.strays?.isPlain) return "numbers";
  return holdsDateSerials(column) ? "dates" : undefined;
}

function draft(columns: FrameColumn[], rows: number): Draft<WrongTypeEvidence> {
  const holds = misfitIn(columns[0]) as Holds;
  const exampleRows = columns.map(({ usable }) => usable.numbers?.highest.firstRows.at(-1) ?? 0);
  const examples = columns.map(({ raw }, at) => cellAt(raw.column, exampleRows[at]));
  const date = holds === "dates" && { date: isoDate(Number(examples[0]) - UNIX_EPOCH_SERIAL) };
  return {
    columns,
    subject: holds,
    severity: date ? "note" : "warning",
    score: date ? 58 : 66,
    basis: "exact",
    evidence: { rows, exceptions: 0, exampleRows: exampleRows.slice(0, 1), holds, examples, ...date },
    chart: () => histogramChart(columns[0]),
  };
}

export const wrongType = defineDetector<"wrong-type", WrongTypeEvidence>({
  id: "wrong-type",
  summary: "Numbers are stored as text, with a unit or without, or dates as a spreadsheet's day numbers.",
  budget: "quick",
  cellFields: ["examples", "date"],
  run({ frame: { columns, rowCount } }) {
    const misfits = columns.filter(misfitIn);
    return { findings: groupBy(misfits, misfitIn).map((group) => draft(group, rowCount)) };
  },
  claim({ columns, evidence: { holds, examples, date } }) {
    const [names, verb] = [showList(columns), columns.length > 1 ? "hold" : "holds"];
    if (holds === "dates") {
      const example = `${labelOf(examples[0])} would be ${labelOf(date ?? null)}`;
      return `${names} probably ${verb} dates as a spreadsheet's day numbers: ${example}.`;
    }
    const shown = showList([...new Set(examples.map(showCell))].slice(0, 3));
    return holds === "amounts"
      ? `${names} ${verb} numbers as text with a unit, such as ${shown}; the statistics here are of the numbers.`
      : `${names} ${verb} numbers as text, such as ${shown}; set read.types to read them as numbers.`;
  },
});
