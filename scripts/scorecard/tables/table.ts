import type { Cell } from "../../../ts/index.js";

export type { Cell };

export interface Column {
  name: string;
  cells: Cell[];
}

/** A table as plain arrays: slow, and easy to check by eye. Dates are ISO 8601 text. */
export type PlainTable = Column[];

export const MILLISECONDS_A_DAY = 86_400_000;

export const rowCountOf = (table: PlainTable): number => table[0]?.cells.length ?? 0;

export const numbersIn = (cells: Cell[]): number[] => cells.filter((cell) => typeof cell === "number");

export const distinctIn = (cells: Cell[]): Cell[] => [...new Set(cells)].filter((cell) => cell !== null);

/** Drops the noise that float arithmetic leaves in the last digits. */
export const tidy = (value: number): number => Number(value.toPrecision(13));

export const roundTo = (value: number, decimals: number): number => Number(value.toFixed(decimals));

function field(cell: Cell): string {
  const text = cell === null ? "" : String(cell);
  return typeof cell === "string" && /[",\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvOf(table: PlainTable): Blob {
  const lines = [`${table.map(({ name }) => field(name)).join(",")}\n`];
  for (let row = 0; row < rowCountOf(table); row++) {
    lines.push(`${table.map(({ cells }) => field(cells[row])).join(",")}\n`);
  }
  return new Blob([lines.join("")]);
}

/** The table that its CSV file holds: there a line of separators alone is no row. */
export function withoutEmptyRows(table: PlainTable): PlainTable {
  if (table.length < 2) return table;
  const hasValue = table[0].cells.map((_, row) => table.some(({ cells }) => cells[row] !== null));
  return table.map(({ name, cells }) => ({ name, cells: cells.filter((_, row) => hasValue[row]) }));
}
