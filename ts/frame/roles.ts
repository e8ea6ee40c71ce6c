// A column's role, from its content alone. Names are never read.
import { cellAt } from "../column/cell.js";
import type { ColumnIndex, TextSummary } from "../index/column-index.js";
import type { IndexedColumn, Role } from "./frame.js";
import { numberRole } from "./number-roles.js";

/** A few re-entered rows do not make an identifier something else. */
const LEAST_UNIQUE_CODES = 0.95;
const LEAST_UNIQUE_NAMES = 0.99;
/** Fewer plain words than this all differ by chance. */
const FEWEST_NAMES = 8;
/** Longer than a name or a title, in letters. */
const PROSE_LENGTH = 50;
/** A reader can take in this many labels, however seldom each occurs. */
const FEW_LABELS = 30;
const YES_AND_NO = ["no yes", "n y", "false true", "f t", "off on", "0 1"];

function textRole(index: ColumnIndex, { meanLength }: TextSummary, rowCount: number): Role {
  const { distinct, present, top, column } = index;
  if (distinct > 2 && distinct <= present / 2) return "dimension";
  const cells = Array.from(top.firstRows, (row) => String(cellAt(column, row)));
  if (distinct === 2 && YES_AND_NO.includes(cells.sort().join(" ").toLowerCase())) return "flag";
  const isWordy = cells.filter((cell) => cell.includes(" ")).length > cells.length / 2;
  if (isWordy && meanLength > PROSE_LENGTH && distinct > present / 2) return "text";
  const isCode = !isWordy && cells.every((cell) => /\d/.test(cell));
  const leastShare = isCode ? LEAST_UNIQUE_CODES : LEAST_UNIQUE_NAMES;
  const isUnique = distinct >= present * leastShare && present > rowCount / 2;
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
