import { unshared } from "../pool/blocks.js";
import { bytesAt, isPresent } from "./chunk.js";
import { locate } from "./chunked.js";
import { isoDate, isoDatetime } from "./iso-time.js";
import {
  type I64Col,
  isNumberCol,
  type NumberCol,
  type TextCol,
  type TypedCol,
  type WideDecimals,
} from "./typed-col.js";

/**
 * One value as JSON holds it. A number that JSON cannot hold exactly is a string of its digits, a date or datetime is
 * an ISO 8601 string, and missing is null.
 */
export type Cell = string | number | boolean | null;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export const decodeText = (bytes: Uint8Array): string => utf8.decode(unshared(bytes));

export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The exact value of one row, placeholders included. For a few rows only: loops over rows belong in a kernel. */
export function cellAt(column: TypedCol, row: number): Cell {
  return isNumberCol(column) ? numberCellAt(column, row) : textCellAt(column, row);
}

/** A number on a column's own scale, such as a quantile or a bin's edge, written as that column's cells are. */
export function cellOfNumber(column: NumberCol, value: number): Cell {
  if (Number.isNaN(value)) return null;
  if (!Number.isFinite(value)) return String(value);
  if (column.kind === "Date") return isoDate(value);
  if (column.kind === "Datetime") return isoDatetime(BigInt(Math.round(value)) * 1000n, column.zoned);
  return column.kind === "Bool" ? value !== 0 : value + 0;
}

/** One row as the number that kernels see: days for a date, microseconds for a datetime, NaN where it is missing. */
export function numberAt(column: NumberCol, row: number): number {
  const [chunk, place] = locate(column, row);
  if (!isPresent(chunk, place)) return Number.NaN;
  const stored = chunk.values[place];
  return "scale" in column && column.scale ? Number(`${stored}e${-column.scale}`) : Number(stored) + 0;
}

function textCellAt(column: TextCol, row: number): Cell {
  const [chunk, place] = locate(column, row);
  if (!isPresent(chunk, place)) return null;
  const bytes = bytesAt(chunk, place);
  return column.kind === "Other" && column.encoding === "binary" ? hex(bytes) : decodeText(bytes);
}

function numberCellAt(column: NumberCol, row: number): Cell {
  const [chunk, place] = locate(column, row);
  if (!isPresent(chunk, place)) return null;
  const stored = chunk.values[place];
  if (column.kind === "I64") return cellOfStored(column, BigInt(stored));
  if (column.kind === "Datetime") return isoDatetime(BigInt(stored) * 10n ** BigInt(3 - column.scale), column.zoned);
  if (column.kind === "F64" && column.exact) return decimalCell(wideDecimalAt(column.exact, row), column.exact.scale);
  return cellOfNumber(column, Number(stored));
}

/** The stored integer of a row that is present. */
export function storedAt(column: I64Col, row: number): bigint {
  const [chunk, place] = locate(column, row);
  return BigInt(chunk.values[place]);
}

export const cellOfStored = (column: I64Col, stored: bigint): Cell => decimalCell(stored, column.scale ?? 0);

/** The unscaled value of a row that is present. */
const wideDecimalAt = (exact: WideDecimals, row: number): bigint =>
  BigInt(`0x${hex(bytesAt(...locate(exact, row)))}`) - 2n ** 255n;

/** Any decimal of this many significant digits survives a round trip through a double. */
const SAFE_DIGITS = 15;

/** `unscaled / 10^scale` as a number where that prints back the same digits, and else as a string of them. */
export function decimalCell(unscaled: bigint, scale: number): number | string {
  if (scale <= 0) {
    const whole = unscaled * 10n ** BigInt(-scale);
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : String(whole);
  }
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0");
  const fraction = digits.slice(-scale).replace(/0+$/, "");
  const text = `${unscaled < 0n ? "-" : ""}${digits.slice(0, -scale)}`;
  if (fraction === "") return decimalCell(BigInt(text), 0);
  const exact = `${text}.${fraction}`;
  const isSafe = digits.replace(/^0+|0+$/g, "").length <= SAFE_DIGITS || String(Number(exact)) === exact;
  return isSafe ? Number(exact) : exact;
}
