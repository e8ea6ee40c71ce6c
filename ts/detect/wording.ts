// How numbers, cells and lists are written for people. Nothing here depends on the locale or the engine.
import type { Cell } from "../column/cell.js";

/** What `redact` puts in place of a cell. */
export const REDACTED = "[redacted]";

const MOST_SHOWN_LETTERS = 40;

/** 17,379 */
export const showCount = (count: number): string =>
  String(count).replace(/^-?\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));

/** "1 row", "2 rows" */
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${showCount(count)} ${count === 1 ? noun : plural}`;

/** A measured number to a few digits, keeping every digit before the point: 0.988, 12.7, 12,675. */
export function showNumber(value: number, digits = 3): string {
  const isLarge = Math.abs(value) >= Number(`1e${digits}`) && Math.abs(value) < 1e15;
  const rounded = isLarge ? Math.round(value) : Number(value.toPrecision(digits));
  return Math.abs(rounded) < 1e15 ? showCount(rounded) : rounded.toExponential();
}

/** 4%, 0.13%, 99.97%. Only all is 100% and only none is 0%. */
export function showShare(share: number): string {
  const percent = Math.abs(share) * 100;
  let decimals = percent >= 10 ? 0 : 1;
  const isMisleading = (shown: number): boolean => shown !== percent && (shown === 0 || shown === 100);
  while (decimals < 6 && isMisleading(Number(percent.toFixed(decimals)))) decimals++;
  return `${showCount(Math.sign(share) * Number(percent.toFixed(decimals)) + 0)}%`;
}

/** "all 344 rows", or "12 of 344 rows" */
export const rowsOutOf = (count: number, rows: number): string =>
  count === rows && rows > 1 ? `all ${countOf(rows, "row")}` : `${showCount(count)} of ${countOf(rows, "row")}`;

export function clip(text: string, letters = MOST_SHOWN_LETTERS): string {
  const start = Array.from(text.slice(0, 2 * letters + 2));
  return start.length > letters ? `${start.slice(0, letters - 1).join("")}…` : text;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(:[\d.]+)?(Z?))?$/;

/** A cell as a chart's label: no quotes, and a time without its empty seconds. */
export function labelOf(cell: Cell): string {
  if (cell === null) return "missing";
  const [, date, clock, seconds = "", zone] = ISO_TIME.exec(String(cell)) ?? [];
  return clock ? `${date} ${clock}${seconds === ":00" ? "" : seconds}${zone && " UTC"}` : clip(String(cell));
}

/** A cell inside a sentence: text in quotes, numbers and times bare. */
export const showCell = (cell: Cell): string =>
  typeof cell === "string" && cell !== REDACTED && !ISO_TIME.test(cell) ? `"${clip(cell)}"` : labelOf(cell);

/** A statistic that is typed `Cell` so that it can be a date, or be redacted. */
export const showStatistic = (cell: Cell, digits = 3): string =>
  typeof cell === "number" ? showNumber(cell, digits) : labelOf(cell);

/** "a", "a and b", "a, b and c", "a, b, c and 4 more" */
export function showList(items: readonly string[], most = 5, joiner = "and"): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}
