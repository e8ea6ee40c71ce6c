import { group, range } from "d3-array";
import type { Evidence, Report } from "../../../ts/index.js";
import { type Cell, MILLISECONDS_A_DAY, type PlainTable, rowCountOf } from "../tables/table.js";

const ISO_TIME = /^\d{4}-\d\d-\d\d(T[\d:.]+Z?)?$/;
const DOTTED_DATE = /^(\d\d)\.(\d\d)\.(\d{4})$/;
const PLAIN_NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

export const isTime = (cell: Cell): boolean => typeof cell === "string" && ISO_TIME.test(cell);

/** A number as it is, a flag as 0 or 1, a date or time in days, and anything else as NaN. */
export function numberOf(cell: Cell): number {
  if (typeof cell !== "string") return cell === null ? Number.NaN : Number(cell);
  if (isTime(cell)) return Date.parse(/T.*\d$/.test(cell) ? `${cell}Z` : cell) / MILLISECONDS_A_DAY;
  return PLAIN_NUMBER.test(cell) ? Number(cell) : Number.NaN;
}

/** What text that is mostly numbers or dates stands for. A stray is null. */
export function parsed(cell: Cell): Cell {
  if (typeof cell !== "string") return cell;
  const iso = cell.replace(DOTTED_DATE, "$3-$2-$1");
  if (isTime(iso)) return iso;
  return PLAIN_NUMBER.test(cell) ? Number(cell) : null;
}

export const isSameCell = (a: Cell, b: Cell): boolean => a === b || (isTime(a) && numberOf(a) === numberOf(b));

/** The table as one finding saw it. */
export class Sheet {
  readonly rows: number[];

  constructor(
    private readonly table: PlainTable,
    readonly report: Report,
    private readonly masked: Evidence["masked"],
    /** The delimited text that the table was read from, where there is one. */
    readonly fileText?: string,
  ) {
    this.rows = range(rowCountOf(table));
  }

  get names(): string[] {
    return this.table.map(({ name }) => name);
  }

  raw(name: string): Cell[] {
    return this.table[this.names.indexOf(name)].cells;
  }

  /** The values that the report says stand for missing. */
  placeholders(name: string): Cell[] {
    return this.report.findings.flatMap((finding) =>
      finding.kind === "sentinel" && finding.columns.includes(name) ? [finding.evidence.value] : [],
    );
  }

  /** With text parsed where its card says so, and the placeholders that the report names left out. */
  cleaned(name: string): Cell[] {
    const placeholders = this.placeholders(name);
    const read = this.#isParsed(name) ? parsed : (cell: Cell) => cell;
    return this.raw(name).map((cell) =>
      placeholders.some((value) => isSameCell(value, read(cell))) ? null : read(cell),
    );
  }

  /** Cleaned only if the finding owns up to it, so that silent masking fails the recount. */
  cells(name: string): Cell[] {
    if (this.masked?.includes(name)) return this.cleaned(name);
    return this.#isParsed(name) ? this.raw(name).map((cell) => parsed(cell) ?? cell) : this.raw(name);
  }

  numbers(name: string): number[] {
    return this.cells(name).map(numberOf);
  }

  where(test: (row: number) => boolean): number[] {
    return this.rows.filter(test);
  }

  /** The rows where all of these columns are present. */
  complete(columns: Cell[][]): number[] {
    return this.where((row) => columns.every((cells) => cells[row] !== null));
  }

  #isParsed(name: string): boolean {
    return this.report.columns[this.names.indexOf(name)].parsedAs !== undefined;
  }
}

/** The rows that share each combination of cells, in order of first appearance. */
export const groupsOf = (rows: number[], columns: Cell[][]): number[][] => [
  ...group(rows, (row) => JSON.stringify(columns.map((cells) => cells[row]))).values(),
];

export const countOf = (cells: Cell[], value: Cell): number => cells.filter((cell) => isSameCell(cell, value)).length;

export const presentIn = (cells: Cell[]): Cell[] => cells.filter((cell) => cell !== null);
