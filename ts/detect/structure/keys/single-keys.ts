// Columns that identify a row on their own. Their roles already tell an identifier from a measure that happens to be
// unique.
import { byContent, type Frame, type FrameColumn } from "../../../frame/frame.js";
import type { ColumnIndex } from "../../../index/column-index.js";

/** From the one that best says what a row is, to the one that says least. */
const KEY_KINDS = ["period", "code", "serial", "name"] as const;

export interface SingleKey {
  column: FrameColumn;
  kind: (typeof KEY_KINDS)[number];
  /** Present rows minus distinct values. */
  repeats: number;
}

/** A key may repeat in this share of its rows, beyond the table's duplicate rows, and lack a value in as many. */
export const MOST_FAULTY_SHARE = 0.01;
/** A table with no better key is forgiven more. */
const MOST_FAULTY_SHARE_ALONE = 0.05;
/** Months are 31 days apart seven times in twelve. Times that are unique by chance share no step. */
const LEAST_REGULAR_SHARE = 0.4;
const FEWEST_STEPS = 3;
/** In a shorter table, postcodes and phone numbers all differ too. */
const FEWEST_CODES = 30;
/** And in one shorter than this so do surnames, which then only count for want of another key. */
const FEWEST_NAMES = 100;
/** A short text code says more about a row than a number does, and a long one less. */
const LENGTH_OF_NUMBERS = 12;

function isCode({ text }: ColumnIndex): boolean {
  if (!text) return true;
  const isOneWordWithDigits = text.patterns.every(({ pattern }) => pattern.includes("9") && !pattern.includes(" "));
  return isOneWordWithDigits || text.minLength === text.maxLength;
}

function kindOf(column: FrameColumn, { time }: Frame): SingleKey["kind"] | undefined {
  const { role, raw, usable } = column;
  if (role === "row-number") return "serial";
  if (role === "identifier") return isCode(raw) && (raw.present >= FEWEST_CODES || raw.sorted) ? "code" : "name";
  if (role !== "time") return undefined;
  const isAxis = time?.grain !== undefined && time.columns.length === 1 && time.columns[0].position === column.position;
  const steps = usable.numbers?.step?.count ?? 0;
  return isAxis || steps >= Math.max(FEWEST_STEPS, LEAST_REGULAR_SHARE * raw.distinct) ? "period" : undefined;
}

const lengthOf = ({ column }: SingleKey): number => column.raw.text?.meanLength ?? LENGTH_OF_NUMBERS;

export const faultsOf = ({ column, repeats }: SingleKey): number => repeats + column.raw.missing;

/** The best first. */
export function singleKeys(frame: Frame, duplicates: number): SingleKey[] {
  const candidates = frame.columns.flatMap((column): SingleKey[] => {
    const kind = column.raw.distinct > 1 ? kindOf(column, frame) : undefined;
    return kind ? [{ column, kind, repeats: column.raw.present - column.raw.distinct }] : [];
  });
  const hasExactKey = candidates.some((key) => faultsOf(key) === 0);
  const allowed = frame.rowCount * (hasExactKey ? MOST_FAULTY_SHARE : MOST_FAULTY_SHARE_ALONE);
  // Names repeat, and a second identifier goes missing, without anything being wrong.
  const holds = (key: SingleKey): boolean =>
    faultsOf(key) <= duplicates + (key.kind === "name" || (hasExactKey && key.repeats === 0) ? 0 : allowed);
  const wantsNames = frame.rowCount >= FEWEST_NAMES || !candidates.some((key) => key.kind !== "name" && holds(key));
  return candidates
    .filter((key) => holds(key) && (wantsNames || key.kind !== "name"))
    .sort(
      (a, b) =>
        KEY_KINDS.indexOf(a.kind) - KEY_KINDS.indexOf(b.kind) ||
        faultsOf(a) - faultsOf(b) ||
        lengthOf(a) - lengthOf(b) ||
        byContent(a.column, b.column),
    );
}
