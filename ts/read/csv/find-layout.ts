// From a file's first lines: its dialect, its names, and where its data starts.
import { TabsightError } from "../../errors/tabsight-error.js";
import type { ByteSource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { ReadRequest } from "../raw-table.js";
import { findHeader } from "../text/find-header.js";
import { rowTooLong } from "../text/read-in-blocks.js";
import { CellKind, type SampleRow, usualWidth } from "../text/sample.js";
import { chooseDialect, type Trial } from "./choose-dialect.js";
import { faultAt } from "./faults.js";
import type { RowShape } from "./kernels.js";

const FIRST_HEAD_BYTES = 32 * 1024;
const MOST_HEAD_BYTES = 128 * 2 ** 20;
/** With long rows the head grows until it has this many, or just one once it is `AMPLE_HEAD_BYTES` long. */
const LEAST_HEAD_ROWS = 12;
const AMPLE_HEAD_BYTES = 8 * 2 ** 20;

const [LF, CR, QUOTE] = [0x0a, 0x0d, 0x22];

export interface Layout extends RowShape {
  delimiter: string;
  header?: string[];
  /** With the spaces around each name, for cleaning to account for. */
  writtenHeader?: string[];
  /** The lines above the header. */
  skipRows: number;
  dataStart: number;
  /** From 1. */
  dataLine: number;
}

interface Skipped {
  bytes: number;
  lines: number;
  /** From Excel's `sep=` line. */
  delimiter?: string;
}

/** A sheet's row runs on through line breaks in quotes. In a file, a title's quotes need not pair up. */
function lineEnd(head: Uint8Array, start: number, isSheet: boolean): number {
  let isQuoted = false;
  for (let place = start; place < head.length; place++) {
    if (isSheet && head[place] === QUOTE) isQuoted = !isQuoted;
    if (!isQuoted && (head[place] === LF || head[place] === CR)) return place;
  }
  return head.length;
}

/** Passes the lines that are no rows under any dialect. The last comment stays, since it may hold the names. */
function skipLines(head: Uint8Array, skipRows: number | undefined, isSheet: boolean): Skipped {
  let passed: Skipped = { bytes: 0, lines: 0 };
  let beforeLastComment: Skipped | undefined;
  while (passed.lines !== skipRows && passed.bytes < head.length) {
    const end = lineEnd(head, passed.bytes, isSheet);
    const start = String.fromCharCode(...head.subarray(passed.bytes, Math.min(end, passed.bytes + 8)));
    const delimiter = passed.lines === 0 ? /^"?sep=([^\w"\u0080-\uffff])/i.exec(start)?.[1] : undefined;
    const isComment = /^#(?:[ #]|$)/.test(start);
    if (skipRows === undefined && !delimiter && !isComment && start !== "") break;
    if (isComment && skipRows === undefined) beforeLastComment = passed;
    const bytes = Math.min(head.length, end + (head[end] === CR && head[end + 1] === LF ? 2 : 1));
    passed = { bytes, lines: passed.lines + 1, delimiter: delimiter ?? passed.delimiter };
  }
  return beforeLastComment ?? passed;
}

async function sampleHead(
  bytes: ByteSource,
  start: number,
  request: ReadRequest,
  isSheet: boolean,
): Promise<[Skipped, Trial]> {
  for (let size = FIRST_HEAD_BYTES; ; size *= 4) {
    const head = await bytes.read(start, start + size);
    const endsFile = start + size >= bytes.size;
    const skipped = skipLines(head, request.read.skipRows, isSheet);
    const given = request.read.delimiter ?? skipped.delimiter;
    const trial = await chooseDialect(head.subarray(skipped.bytes), endsFile, { given, isSheet }, request);
    const { rows, head: outcome } = trial;
    const nextLine = skipped.lines + outcome.nextLine + 1;
    if (outcome.hasOpenQuote) throw faultAt("open-quote", nextLine);
    const isLast = endsFile || size >= MOST_HEAD_BYTES;
    const isCut = outcome.sample.widths.length < LEAST_HEAD_ROWS && size < AMPLE_HEAD_BYTES;
    if (rows.length > 0 && (isLast || !isCut)) return [skipped, trial];
    if (endsFile)
      throw new TabsightError("EMPTY_INPUT", "The file has no rows, and no header. Check the export that made it.");
    if (isLast) throw rowTooLong(`line ${nextLine}`);
  }
}

const lastFilled = ({ kinds }: SampleRow): number => kinds.findLastIndex((kind) => kind !== CellKind.Empty) + 1;

/** Separators that trail the header alone, or every row but the header, make no row malformed. */
function fieldRange([first, ...rest]: SampleRow[], hasHeader: boolean): [number, number] {
  const rows = hasHeader ? rest : [first, ...rest];
  const width = usualWidth(rows);
  if (!hasHeader) return [width, width];
  const usual = rows.filter(({ kinds }) => kinds.length === width);
  const trails = usual.length * 2 > rows.length && usual.every((row) => lastFilled(row) <= first.kinds.length);
  return [lastFilled(first), Math.max(first.kinds.length, trails ? width : 0)];
}

export async function findLayout(
  bytes: ByteSource,
  start: number,
  request: ReadRequest,
  isSheet: boolean,
): Promise<Layout> {
  const [skipped, { delimiter, dialect, head, rows: sample }] = await sampleHead(bytes, start, request, isSheet);
  const { rows, hasHeader } = findHeader(sample, request.read);
  const lineOf = (position: number): number => skipped.lines + (head.sample.lines[position] ?? head.nextLine) + 1;
  if (head.invalidRow !== undefined && head.invalidRow <= rows[0].position) {
    throw faultAt("invalid-text", lineOf(head.invalidRow));
  }
  const [leastFields, mostFields] = fieldRange(rows, hasHeader);
  assertWithin(request.limits, "maxColumns", leastFields);
  const firstRow = Array.from(rows[0].kinds, (_, column) => rows[0].text(column));
  if (firstRow.some((text) => text.includes("\0"))) {
    const message =
      'The first row holds zero bytes, so this is not UTF-8 text. If it is UTF-16, set `read.encoding` to "utf-16le".';
    throw new TabsightError("NOT_A_TABLE", message, { option: "read.encoding" });
  }
  const firstData = rows[0].position + (hasHeader ? 1 : 0);
  return {
    delimiter,
    dialect,
    leastFields,
    mostFields,
    header: hasHeader ? firstRow : undefined,
    writtenHeader: hasHeader && request.asText ? firstRow.map((_, column) => rows[0].written(column)) : undefined,
    skipRows: lineOf(rows[0].position) - 1,
    dataStart: start + skipped.bytes + head.starts[firstData],
    dataLine: lineOf(firstData),
  };
}
