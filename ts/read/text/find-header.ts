// Where a table starts among a file's first rows, and whether it starts with names.
import type { ReadOptions } from "../read-options.js";
import { USUAL_MISSING } from "./readings.js";
import { CellKind, type SampleRow, usualWidth } from "./sample.js";

/** A column counts as numbers, dates or booleans in spite of a few other cells. */
const LEAST_TYPED_SHARE = 0.6;
/** Rows enough to tell a column's kind. */
const ROWS_COMPARED = 40;
const MOST_PREAMBLE_ROWS = 60;

const isTyped = (kind: number | undefined): boolean => kind !== undefined && kind > CellKind.Text;

/** Text that could be a name, which a placeholder such as `?` or `NA` is not. */
function isWord(row: SampleRow, column: number): boolean {
  if (row.kinds[column] !== CellKind.Text) return false;
  const text = row.text(column);
  return !USUAL_MISSING.includes(text) && !/^(?:[?.*-]+|[+-]?inf(?:inity)?)$/i.test(text);
}

/** The kind of a column's cells, if most are numbers, or dates, or booleans. */
function typedKind(rows: readonly SampleRow[], column: number): number | undefined {
  const kind = rows.find(({ kinds }) => isTyped(kinds[column]))?.kinds[column];
  if (kind === undefined) return undefined;
  const alike = rows.filter(({ kinds }) => kinds[column] === kind).length;
  return alike >= (alike + rows.filter((row) => isWord(row, column)).length) * LEAST_TYPED_SHARE ? kind : undefined;
}

const isYear = (text: string): boolean => /^(?:1[89]|2[01])\d\d$/.test(text);

/** Years above other numbers, or the 0, 1, 2 that pandas gives columns with no names. */
function hasNumbersAsNames(row: SampleRow, below: readonly SampleRow[]): boolean {
  const columns = [...row.kinds.keys()].filter((column) => isTyped(row.kinds[column]));
  if (below.length === 0 || columns.length === 0) return false;
  const isYearAboveOthers = (column: number): boolean =>
    isYear(row.text(column)) && below.filter((other) => isYear(other.text(column))).length * 2 < below.length;
  const areCounted = columns.length > 2 && columns.every((column, position) => row.text(column) === String(position));
  return (
    columns.every(isYearAboveOthers) || (areCounted && below.some((other) => /[^\d]/.test(other.text(columns[0]))))
  );
}

/** A cross table leaves the cell above its row labels empty, and its column labels are numbers in order. */
function hasEmptyCorner(row: SampleRow, below: readonly SampleRow[]): boolean {
  if (row.kinds[0] !== CellKind.Empty || row.kinds.length < 4 || below.length === 0) return false;
  const labels = Array.from(row.kinds.subarray(1), (_, at) => Number(row.text(at + 1) || Number.NaN));
  const ascend = labels.every((label, at) => at === 0 || label > labels[at - 1]);
  return ascend && below.every(({ kinds }) => kinds[0] !== CellKind.Empty);
}

/** "names" if the row differs in kind from the columns below it, "values" if it is like them. */
function judge(rows: readonly SampleRow[], position: number): "names" | "values" | "unknown" {
  const [row, below] = [rows[position], rows.slice(position + 1, position + 1 + ROWS_COMPARED)];
  let isAlike = false;
  for (const [column, kind] of row.kinds.entries()) {
    const kindBelow = typedKind(below, column);
    if (kindBelow === undefined) continue;
    if (kind === kindBelow) isAlike = true;
    else if (isTyped(kind) || isWord(row, column)) return "names";
  }
  if (hasNumbersAsNames(row, below) || hasEmptyCorner(row, below)) return "names";
  return isAlike || (below.length === 0 && row.kinds.every(isTyped)) ? "values" : "unknown";
}

const isComment = (row: SampleRow): boolean => /^(?:#|\/\/)/.test(row.text(0));

/** How many rows are a title, comments or details of an export. A row is never dropped for looking odd alone. */
function preambleLength(rows: readonly SampleRow[], mayHaveHeader: boolean): number {
  const width = usualWidth(rows);
  const span = Math.max(...rows.filter(({ kinds }) => kinds.length === width).map(({ filled }) => filled));
  const isAside = (row: SampleRow): boolean =>
    row.kinds.length < width && (isComment(row) || (mayHaveHeader && row.kinds.length === 1 && isWord(row, 0)));
  const isTitle = (row: SampleRow): boolean =>
    isAside(row) || (span > 1 && row.filled === 1 && row.kinds[0] !== CellKind.Empty);
  const isSlight = (row: SampleRow): boolean =>
    isTitle(row) || isComment(row) || row.kinds.length < width || (span > 2 && row.filled <= Math.max(2, span / 2));

  let length = Math.max(
    0,
    rows.findIndex((row) => !isAside(row)),
  );
  for (let position = 1; mayHaveHeader && position < Math.min(rows.length, MOST_PREAMBLE_ROWS); position++) {
    const [row, above] = [rows[position], rows.slice(0, position)];
    const followsBlank = row.position > rows[position - 1].position + 1;
    const isFull = row.filled * 2 > span && row.kinds.length >= width - 1 && !isComment(row);
    const isUnderSlight = above.every(isSlight);
    if (!isFull || !(isUnderSlight || followsBlank)) continue;
    const isAllNames = row.kinds.every((kind, column) => kind === CellKind.Empty || isWord(row, column));
    if (!isAllNames && !above.every(isTitle)) continue;
    const verdict = judge(rows, position);
    // After a blank row, names may also head a second table, and then the first is no preamble.
    const isUnderDetails = (): boolean =>
      isUnderSlight || above.every((_, other) => other === 0 || judge(above, other - 1) !== "names");
    // A last row with a number in it is likelier data than the names of a table with no rows.
    const mayBeNames = verdict === "unknown" && (isAllNames || position < rows.length - 1);
    if (verdict === "names" ? isUnderDetails() : mayBeNames && above.every(isTitle)) length = position;
  }
  return length;
}

export interface TableStart {
  /** The header, or else the first row of data, then the rows after it. */
  rows: SampleRow[];
  hasHeader: boolean;
}

/** `rows` must not be empty, and must start below any `read.skipRows`. */
export function findHeader(rows: readonly SampleRow[], { header, skipRows }: ReadOptions): TableStart {
  const table = rows.slice(skipRows === undefined ? preambleLength(rows, header !== false) : 0);
  return { rows: table, hasHeader: header ?? judge(table, 0) !== "values" };
}
