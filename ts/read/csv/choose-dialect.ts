// Tries each separator on the file's first rows, and keeps the one that makes the best table of them.
import type { ReadRequest } from "../raw-table.js";
import { CellKind, SAMPLE_ROWS, type SampleRow, sampleRows, usualWidth } from "../text/sample.js";
import { type Dialect, type Head, readHead } from "./kernels.js";
import { isSpaceSeparated } from "./space-separated.js";

/** In the order that breaks a tie: a comma is the likeliest to be part of a value. */
const DELIMITERS = ["\t", ";", "|", ","];
/** For a table of one column, the first of these that splits no row. */
const IDLE_DELIMITERS = [",", ";", "\t", "|", "\x1f"];
/** A separator whose rows are this much less even than another's is out, however early its table starts. */
const EVENNESS_MARGIN = 0.2;
/** Under a first line that it does not split, a separator must give rows this even. Else that line is a column's name. */
const LEAST_EVENNESS_UNDER_TITLE = 0.8;
/** Separators inside quotes lower the share of fields that start with a space. */
const LEAST_SPACED_SHARE = 0.7;

export interface Trial {
  delimiter: string;
  dialect: Dialect;
  head: Head;
  rows: SampleRow[];
}

const shareOf = <Item>(items: readonly Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);

function evennessOf(rows: readonly SampleRow[], width = usualWidth(rows)): number {
  return shareOf(rows, ({ kinds }) => kinds.length === width);
}

function hasSpacedFields(rows: readonly SampleRow[]): boolean {
  const width = usualWidth(rows);
  const isSpaced = ({ kinds, startsWithSpace }: SampleRow): boolean =>
    kinds.every((kind, column) => column === 0 || kind === CellKind.Empty || startsWithSpace(column)) &&
    kinds.some((kind, column) => column > 0 && kind !== CellKind.Empty);
  const first = rows.find(({ kinds }) => kinds.length > 1 && kinds.length * 2 > width);
  if (!first || !isSpaced(first)) return false;
  const table = rows.slice(rows.indexOf(first));
  // Such a quote was not seen as one, so the rows after it may be in pieces.
  const hasSpacedQuote = (row: SampleRow): boolean =>
    row.kinds.some((_, column) => row.startsWithSpace(column) && row.text(column).startsWith('"'));
  const startsSpaced = (row: SampleRow): boolean =>
    row.kinds[1] === CellKind.Empty || (row.kinds.length > 1 && row.startsWithSpace(1));
  return shareOf(table, startsSpaced) >= LEAST_SPACED_SHARE || table.some(hasSpacedQuote);
}

/** Whether rows under one unsplit line are single values that hold the separator: a|b, 1,5 or Smith, Ann. */
function areSingleValues({ delimiter, dialect }: Trial, title: SampleRow, rows: readonly SampleRow[]): boolean {
  if (delimiter === "\t" || rows[0].position > title.position + 1) return false;
  // A title has capitals or spaces, and the names below it differ in kind from the values below them.
  const isLikeFirst = ({ kinds }: SampleRow): boolean =>
    kinds.every((kind) => kind === CellKind.Empty || rows[0].kinds.includes(kind));
  if (/^[a-z_][a-z\d_]*$/.test(title.text(0)) && rows.every(isLikeFirst)) return true;
  if (delimiter !== ",") return false;
  const isNumber = (row: SampleRow): boolean =>
    row.kinds.length <= 2 && /^[+-]?[\d.]+,\d*$/.test(`${row.text(0)},${row.text(1)}`);
  const isPhrase = (row: SampleRow): boolean =>
    dialect.skipsSpaces && row.kinds.every((kind) => kind === CellKind.Text);
  return rows.every(isNumber) || rows.every(isPhrase);
}

/** Where the trial's table starts and how even its rows are, unless it makes no table. */
function rate(trial: Trial): { trial: Trial; start: number; evenness: number } | undefined {
  const { rows } = trial;
  const width = usualWidth(rows);
  if (width === 1) return undefined;
  const firstUsual = rows.findIndex(({ kinds }) => kinds.length === width);
  const start = rows.slice(0, firstUsual).findLastIndex(({ kinds }) => kinds.length === 1) + 1;
  const table = rows.slice(start);
  const evenness = evennessOf(table, width);
  if (start > 0) {
    const isTable = shareOf(table, ({ kinds }) => kinds.length > 1) >= LEAST_EVENNESS_UNDER_TITLE;
    const isAfterthought = table.length === 1 && (start > 1 || table[0].position === rows[0].position + 1);
    if (!isTable || isAfterthought || (start === 1 && areSingleValues(trial, rows[0], table))) return undefined;
  }
  return { trial, start: table[0].line, evenness: evenness - trial.head.strayQuotes / (rows.length * 2) };
}

export async function chooseDialect(
  bytes: Uint8Array,
  endsFile: boolean,
  { given, isSheet }: { given?: string; isSheet: boolean },
  { read, limits, runner }: ReadRequest,
): Promise<Trial> {
  const quote = (read.quote ?? '"').codePointAt(0);
  const attempt = async (delimiter: string, skipsSpaces: boolean): Promise<Trial> => {
    const dialect = { delimiter: delimiter.charCodeAt(0), quote, skipsSpaces, isSheet };
    const mostFields = limits.maxColumns + 1;
    const head = await runner.run(readHead, {
      dialect,
      endsFile,
      mostRows: SAMPLE_ROWS,
      mostFields: Math.min(mostFields, 2 ** 31),
      bytes,
    });
    return { delimiter, dialect, head, rows: sampleRows(head.sample) };
  };
  const trialOf = async (delimiter: string): Promise<Trial> => {
    const trial = await attempt(delimiter, read.skipSpaces ?? false);
    if (read.skipSpaces !== undefined) return trial;
    if (delimiter !== " ") return hasSpacedFields(trial.rows) ? attempt(delimiter, true) : trial;
    // Two spaces in a row align columns, unless the rows are more even with an empty field between them.
    const aligned = await attempt(delimiter, true);
    return evennessOf(trial.rows) > evennessOf(aligned.rows) ? trial : aligned;
  };
  if (given !== undefined) return trialOf(given);

  const trials = await Promise.all(DELIMITERS.filter((mark) => bytes.includes(mark.charCodeAt(0))).map(trialOf));
  const rated = trials.flatMap((trial) => rate(trial) ?? []);
  const mostEven = Math.max(...rated.map(({ evenness }) => evenness));
  const [best] = rated
    .filter(({ evenness }) => evenness >= mostEven - EVENNESS_MARGIN)
    .sort((first, second) => first.start - second.start || second.evenness - first.evenness);
  const splits = (mark: string): boolean =>
    trials.some(({ delimiter, rows }) => delimiter === mark && usualWidth(rows) > 1);
  if (best) return best.trial;
  const [whole, spaced] = await Promise.all(
    [IDLE_DELIMITERS.find((mark) => !splits(mark)) as string, " "].map(trialOf),
  );
  return isSpaceSeparated(spaced.rows, whole.rows) ? spaced : whole;
}
