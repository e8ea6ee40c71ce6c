// A column's role, from its content alone. Names are never read.
import { cellAt } from "../column/cell.js";
import type { ColumnIndex, TextSummary } from "../index/column-index.js";
import type { IndexedColumn, Role } from "./frame.js";
import { numberRole } from "./number-roles.js";

/** A few re-entered rows do not make an identifier something else. */
const LEAST_UNIQUE_SHARE = 0.95;
/** Fewer plain words than this all differ by chance. */
const FEWEST_NAMES = 8;
/** Longer than a name or a title, in letters. */
const PROSE_LENGTH = 50;
/** A reader can take in this many labels, however seldom each occurs. */
const FEW_LABELS = 30;
const YES_AND_NO = ["no yes", "n y", "false true", "f t", "off on", "0 1"];

function isYesAndNo({ distinct, top, column }: ColumnIndex): boolean {
  if (distinct !== 2) return false;
  const words = Array.from(top.firstRows, (row) => String(cellAt(column, row)).toLowerCase());
  return YES_AND_NO.includes(words.sort().join(" "));
}

function textRole(index: ColumnIndex, { patterns, meanLength }: TextSummary, rowCount: number): Role {
  const { distinct, present } = index;
  if (isYesAndNo(index)) return "flag";
  if (distinct <= present / 2) return "dimension";
  const hasWords = (pattern: string): boolean => pattern.includes(" ");
  const rowsWithout = patterns.reduce((rows, { pattern, count }) => rows + (hasWords(pattern) ? 0 : count), 0);
  const isWordy = rowsWithout < present / 2 && patterns.some(({ pattern }) => hasWords(pattern));
  if (isWordy && meanLength > PROSE_LENGTH) return "text";
  const isUnique = distinct >= present * (isWordy ? 1 : LEAST_UNIQUE_SHARE) && present > rowCount / 2;
  const isCode = patterns.every(({ pattern }) => pattern.includes("9"));
  if (isUnique && present >= (isCode ? 2 : FEWEST_NAMES)) return "identifier";
  return isWordy && distinct > FEW_LABELS ? "text" : "dimension";
}

/** The role that one index shows. Calendar parts take other columns to see, so this never gives that one. */
export function roleOf(index: ColumnIndex, rowCount: number): Role {
  const { column, numbers, text } = index;
  if (column.kind === "Other") return "text";
  if (column.kind === "Bool") return "flag";
  if (column.kind === "Date" || column.kind === "Datetime") return "time";
  if (numbers) return numberRole(index, numbers, rowCount);
  if (text) return textRole(index, text, rowCount);
  return column.kind === "F64" || column.kind === "I64" ? "measure" : "dimension";
}

/** For a card that is shown before the frame is complete. Placeholders, strays and the time axis may change it. */
export const provisionalRole = ({ raw }: IndexedColumn, rowCount: number): Role => roleOf(raw, rowCount);
