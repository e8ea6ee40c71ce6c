import { cellAt } from "../../column/cell.js";
import { byContent, type Frame, type FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex, SortOrder } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import type { TimelineChart } from "../chart.js";
import { axisOf } from "../column-charts.js";
import { type Draft, defineDetector } from "../detector.js";
import { logGamma } from "../stats/gamma.js";
import { sumOf } from "../stats/sum-of.js";
import { beatsChance } from "../stats/tails.js";
import { countOf, showCount } from "../wording.js";

/** `rows` is the table's row count, and `exceptions` the rows from the first one out of order to the end. */
export interface SortedEvidence {
  order: SortOrder;
  /** The rows from the top whose present values are in that order. */
  sortedRows: number;
}

/** With less in order, the table is more likely several sorted blocks than one with additions. */
const LEAST_SORTED_SHARE = 2 / 3;
const FEWEST_ROWS_BEFORE_APPENDING = 20;
const MOST_POINTS = 200;

/** Whether shuffled rows could be in order. Values beyond the commonest are taken to be as common as they can be. */
function isOrderedByDesign({ raw: { present, top } }: FrameColumn, tried: number): boolean {
  const ties = top.counts.reduce((sum, count) => sum + logGamma(count + 1), 0);
  const rest = present - sumOf(top.counts);
  const rarest = top.counts.at(-1) ?? 1;
  return beatsChance(ties + (rest / rarest) * logGamma(rarest + 1) - logGamma(present + 1), 2 * tried);
}

/** Alphabets differ on case, spaces and accents, so a break among words with one initial is another alphabet's order. */
function breaksByAlphabet({ column, text, sortedStart: { rows, order } }: ColumnIndex): boolean {
  if (!text) return false;
  const [before, after] = [rows - 1, rows].map((row) => String(cellAt(column, row)).normalize("NFD").toLowerCase());
  const isWord = /^[a-z][a-z .'-]/.test(before) && !/\d/.test(before);
  return isWord && (before[0] === after[0] || before < after === (order === "ascending"));
}

function wasSorted({ raw }: FrameColumn, { rowCount, totals }: Frame): boolean {
  const { rows } = raw.sortedStart;
  if (rows === totals?.row) return false;
  const isMostly = rows >= Math.max(FEWEST_ROWS_BEFORE_APPENDING, rowCount * LEAST_SORTED_SHARE) && rows < rowCount;
  // A long run of one value, or of missing ones, is in order for nothing.
  return isMostly && raw.top.counts[0] + raw.missing < rows / 3 && !breaksByAlphabet(raw);
}

/** Time is what people sort by. Serial numbers mostly just follow the order that something else gave. */
const PRECEDENCE = ["time", "dimension", "measure", "text", "flag", "calendar-part", "identifier"];

const byPrecedence = (a: FrameColumn, b: FrameColumn): number =>
  PRECEDENCE.indexOf(a.role) - PRECEDENCE.indexOf(b.role) || b.raw.distinct - a.raw.distinct || byContent(a, b);

function orderChart({ name, raw }: FrameColumn, frame: Frame, sortedRows: number): TimelineChart | undefined {
  if (!raw.numbers) return undefined;
  const places = Array.from(sampleRows(frame.sampleRows.length, MOST_POINTS));
  return {
    type: "timeline",
    x: { label: "row", scale: "number" },
    y: axisOf(name, raw),
    xs: places.map((place) => frame.sampleRows[place]),
    ys: places.map((place) => (Number.isFinite(raw.sample.values[place]) ? raw.sample.values[place] : null)),
    spans: sortedRows < frame.rowCount ? [{ from: sortedRows, to: frame.rowCount - 1 }] : [],
  };
}

function draft(column: FrameColumn, frame: Frame): Draft<SortedEvidence> {
  const { raw, role } = column;
  const rows = frame.rowCount;
  const { order, rows: sortedRows } = raw.sorted ? { order: raw.sorted, rows } : raw.sortedStart;
  // Order by a label or a measure biases any sample from the top. Order by time or by id is what people expect.
  const isExpected = role === "time" || role === "identifier" || role === "calendar-part";
  return {
    columns: [column],
    severity: "note",
    score: sortedRows < rows ? 48 : isExpected ? 14 : 32,
    basis: "exact",
    evidence: {
      rows,
      exceptions: rows - sortedRows,
      exampleRows: sortedRows < rows ? [sortedRows] : [],
      order,
      sortedRows,
    },
    chart: () => orderChart(column, frame, sortedRows),
  };
}

const rowRange = (start: number, end: number): Uint32Array => new Uint32Array(end - start).map((_, at) => start + at);

export const sorted = defineDetector<"sorted", SortedEvidence>({
  id: "sorted",
  summary: "The table is sorted by a column, or was until rows were appended.",
  budget: "quick",
  run({ frame }) {
    const { rowCount } = frame;
    const columns = frame.columns.filter(({ role, raw }) => role !== "row-number" && raw.column.kind !== "Other");
    const isSorted = (column: FrameColumn): boolean =>
      column.raw.sorted !== null && column.raw.present > rowCount / 2 && isOrderedByDesign(column, columns.length);
    const [leading] = columns.filter((column) => isSorted(column) || wasSorted(column, frame)).sort(byPrecedence);
    // "Sorted by year" understates a table in the order of its year, month and day.
    const parts = frame.time?.columns ?? [];
    const isUnderstated = parts.length > 1 && parts.includes(leading) && leading.raw.sorted !== null;
    return { findings: leading && !isUnderstated ? [draft(leading, frame)] : [] };
  },
  claim({ columns, evidence: { order, sortedRows, exceptions } }) {
    if (exceptions === 0) return `The table is sorted by ${columns[0]}, ${order}.`;
    const start = `The first ${showCount(sortedRows)} rows are sorted by ${columns[0]}, ${order}`;
    return `${start}; the order breaks there, as if the last ${countOf(exceptions, "row")} had been appended.`;
  },
  rows: async ({ evidence }) => rowRange(0, evidence.sortedRows),
  exceptions: async ({ evidence }) => rowRange(evidence.sortedRows, evidence.rows),
});
