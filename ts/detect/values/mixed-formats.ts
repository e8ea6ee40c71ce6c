import { type Cell, cellAt } from "../../column/cell.js";
import { rowsIn } from "../../frame/ends.js";
import type { FrameColumn } from "../../frame/frame.js";
import { classifyText, entriesAt, rowOfEntry, type TextClass, textEntries } from "../../frame/text-entries.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import type { Runner } from "../../pool/runner.js";
import type { ReaderNotes } from "../../read/raw-table.js";
import { defineDetector, type PassContext, type RowsRequest } from "../detector.js";
import { firstExamples } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, labelOf, showCell, showList } from "../wording.js";
import { rowsOfEntries, unionOf } from "./rows-where.js";
import { type Candidate, type Described, strongest } from "./strongest.js";

/** `rows` counts the rows where the column is present, and `exceptions` those in any of `formats` but the first. */
export interface MixedFormatsEvidence {
  /**
   * Commonest first. In a `format`, `9` is a run of digits or a whole amount, `YYYY` a date's year, `a` a word and `x`
   * a mix of letters and digits. `example` is one of its cells.
   */
  formats: { format: string; count: number; example: Cell }[];
  /** Set where the cells are dates or numbers that read two ways: the read option that settles it. */
  ambiguous?: "dayFirst" | "decimal";
}

/** With more ways of writing than this, or fewer rows in them, the column is free text. */
const MOST_FORMATS = 6;
const LEAST_COVERED = 0.95;
const LEAST_USUAL_SHARE = 0.25;
const MOST_LABELS = 20;
const SCREENED_ROWS = 512;
const CODE_SCORE = 30;

interface Found extends Candidate {
  formats: TextClass[];
  ambiguous?: MixedFormatsEvidence["ambiguous"];
}

/** Dates in several forms are parsed for the other detectors. Among parsed numbers, any other form is a stray. */
const textOf = ({ usable, strays, role }: FrameColumn): ColumnIndex =>
  role === "time" && strays ? strays.text : usable;

function ambiguityIn({ name }: FrameColumn, notes: ReaderNotes): MixedFormatsEvidence["ambiguous"] {
  if (notes.ambiguousDates?.includes(name)) return "dayFirst";
  return notes.ambiguousNumbers?.includes(name) ? "decimal" : undefined;
}

const SHORT_YEAR_AT_EITHER_END = /^\d\d([-/.])\d\d?\1\d\d(?!\d)/;

const isDate = ({ label }: TextClass): boolean => label.includes("YYYY");

/** Codes vary in their letters and digits by design, and names and addresses in their words. Punctuation is format. */
const punctuationOf = ({ label }: TextClass): string =>
  label.includes("YYYY") ? label : label.replace(/[9ax]/g, "9").replace(/9(?: 9)+/g, "9 9");

/** Digits make up most of it: a date, an amount, a phone number or a code. */
function isStructured({ label }: TextClass): boolean {
  const words = label.split("a").length - 1;
  return words <= Math.min(label.split(/[9x]|YYYY/).length - 1, label.includes("YYYY") ? 3 : 1);
}

function mixedAmong(classes: TextClass[], present: number): TextClass[] | undefined {
  const formats = classes.sort((a, b) => b.count - a.count).slice(0, MOST_FORMATS);
  const isFew = rowsIn(formats) >= present * LEAST_COVERED && formats[0].count >= present * LEAST_USUAL_SHARE;
  if (!isFew || !isStructured(formats[0])) return undefined;
  const [usual] = formats;
  const others = formats.filter((format) => punctuationOf(format) !== punctuationOf(usual));
  return others.length > 0 ? [usual, ...others] : undefined;
}

/** The index's shapes rule most text out: it lacks digits, or has one shape that no date has. */
function mayBeMixed({ text, present }: ColumnIndex): boolean {
  const patterns = text?.patterns ?? [];
  const skeletons = new Set(patterns.map(({ pattern }) => pattern.replace(/[Aa9]+/g, "9")));
  const hasDigits = rowsIn(patterns.filter(({ pattern }) => pattern.includes("9"))) >= present / 2;
  return patterns.length > 0 && hasDigits && (skeletons.size > 1 || /^9(\W)9\1/.test(patterns[0].pattern));
}

/** Before every row of a long column is read: rare shapes show in the index, and two orders of a date in the sample. */
async function survivesSample(index: ColumnIndex, { frame, runner }: PassContext): Promise<boolean> {
  const spread = sampleRows(frame.sampleRows.length, SCREENED_ROWS).map((place) => frame.sampleRows[place]);
  const rows = Uint32Array.from([...spread, ...(index.text?.patterns.map(({ firstRow }) => firstRow) ?? [])]);
  const classes = await classifyText(entriesAt(index, rows), "format", runner);
  return classes.length > 1 && mixedAmong(classes, rowsIn(classes)) !== undefined;
}

async function search(column: FrameColumn, context: PassContext): Promise<Found | undefined> {
  const usable = textOf(column);
  const ambiguous = usable.text && ambiguityIn(column, context.frame.notes);
  const isWorthReading = mayBeMixed(usable) && (usable.levels || (await survivesSample(usable, context)));
  if (!ambiguous && !isWorthReading) return undefined;
  const classes = await classifyText(textEntries(usable), "format", context.runner, MOST_EXAMPLE_ROWS);
  if (classes.length === 0) return undefined;
  const mixed = mixedAmong(classes, usable.present);
  if (ambiguous) return { column, formats: classes.slice(0, 1), ambiguous, score: 82 };
  // A few labels that repeat, such as "<18", "18-64" and "65+", are meant to differ.
  const isLabels = usable.distinct <= MOST_LABELS && usable.present >= 2 * usable.distinct;
  if (!mixed || (isLabels && !mixed.some(isDate))) return undefined;
  const score = scoreOf(mixed);
  // Names with digits in them, such as models, have no one form unless nearly all keep to it.
  const isNames =
    score === CODE_SCORE && /[ax]/.test(mixed[0].label) && mixed[0].count < usable.present * LEAST_COVERED;
  return isNames ? undefined : { column, formats: mixed, score };
}

/** Dates and amounts that are written in several ways cannot be used as they are. Codes still can. */
function scoreOf(formats: TextClass[]): number {
  if (formats.some(isDate)) return 78;
  return formats.every(({ label }) => /^[^9x]*9[^9x]*$/.test(label)) ? 66 : CODE_SCORE;
}

const unusualRows = (index: ColumnIndex, others: TextClass[], runner: Runner, limit?: number): Promise<Uint32Array> =>
  rowsOfEntries(index, unionOf(others.map(({ entries }) => entries)), runner, limit);

async function draft(found: Found, runner: Runner): Promise<Described<MixedFormatsEvidence>> {
  const { column, ambiguous } = found;
  const usable = textOf(column);
  const formats = found.formats.map(({ label, count, entries }) => ({
    format: label,
    count,
    example: cellAt(usable.column, rowOfEntry(usable, entries[0])),
  }));
  const shown = ambiguous ? found.formats : found.formats.slice(1);
  return {
    severity: found.score === CODE_SCORE ? "note" : "warning",
    evidence: {
      rows: usable.present,
      exceptions: rowsIn(formats.slice(1)),
      exampleRows: firstExamples(await unusualRows(usable, shown, runner, MOST_EXAMPLE_ROWS)),
      ...(usable !== column.raw && { masked: [column.name] }),
      formats,
      ...(ambiguous && { ambiguous }),
    },
    chart: () =>
      ambiguous
        ? undefined
        : {
            type: "bars",
            y: { label: "rows", scale: "number" },
            labels: formats.map(({ example }) => labelOf(example)),
            values: formats.map(({ count }) => count),
          },
  };
}

async function rowsInFormats(request: RowsRequest<MixedFormatsEvidence>, from: number): Promise<Uint32Array> {
  const { columns, evidence, runner } = request;
  const wanted = evidence.formats.slice(from).map(({ format }) => format);
  const classes = await classifyText(textEntries(textOf(columns[0])), "format", runner, Infinity);
  return unusualRows(
    textOf(columns[0]),
    classes.filter(({ label }) => wanted.includes(label)),
    runner,
  );
}

export const mixedFormats = defineDetector<"mixed-formats", MixedFormatsEvidence>({
  id: "mixed-formats",
  summary: "One column is written in several patterns, or its dates could have either the day or the month first.",
  budget: "quick",
  // A format keeps the signs that are no Latin, Greek or Cyrillic letter, and so whole words of other scripts.
  cellFields: ["example", "format"],
  async run(context) {
    const found = await Promise.all(
      context.frame.columns.filter((column) => textOf(column).text).map((column) => search(column, context)),
    );
    return strongest(found, context, (candidate) => draft(candidate, context.runner));
  },
  claim({ columns, evidence: { formats, ambiguous } }) {
    if (ambiguous) {
      const example = showCell(formats[0].example);
      if (ambiguous === "dayFirst" && SHORT_YEAR_AT_EITHER_END.test(String(formats[0].example))) {
        return `${columns[0]} holds dates such as ${example} whose parts could be in more than one order, so it is read as text; set read.dayFirst or read.yearFirst to say which.`;
      }
      const what =
        ambiguous === "dayFirst"
          ? `dates such as ${example} that could have the day or the month first`
          : `numbers such as ${example} whose mark could be a decimal or a thousands separator`;
      return `${columns[0]} holds ${what}, so it is read as text; set read.${ambiguous} to say which.`;
    }
    const each = formats.map(({ example, count }) => `like ${showCell(example)} in ${countOf(count, "row")}`);
    return `${columns[0]} is written in ${formats.length} formats: ${showList(each, 4)}.`;
  },
  rows: (request) => rowsInFormats(request, request.evidence.ambiguous ? 0 : 1),
  exceptions: (request) => rowsInFormats(request, 1),
});
