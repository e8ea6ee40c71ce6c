import { cellAt } from "../../column/cell.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import type { Placeholder } from "../frame.js";
import { classifyText, rowOfEntry, textEntries } from "../text-entries.js";
import { commonestFirst } from "./suspects.js";

/** Country, state and currency codes are no longer than this. */
const SHORT_CODE = /^(?:[A-Z\d]{1,4}|[a-z]{2,3})$/;
const MARKS = /^[^\p{L}\p{N}\s]+$/u;

/** Whether the index has already shown every value to hold a digit, as no placeholder word does. */
function isAllCodes({ text, present }: ColumnIndex): boolean {
  const coded = text?.patterns.filter(({ pattern }) => pattern.includes("9")) ?? [];
  return coded.reduce((rows, { count }) => rows + count, 0) === present;
}

/** Many values of one length, none of them twice, are hashes or serial codes. */
const isAllTokens = ({ text, distinct, present, levels }: ColumnIndex): boolean =>
  !levels && distinct === present && text?.minLength === text?.maxLength;

/** `NA` among country codes is Namibia, and `-` beside `+` is a sign. */
function fitsIn(word: string, others: readonly string[]): boolean {
  const isLike = (other: string): boolean =>
    MARKS.test(word)
      ? MARKS.test(other)
      : SHORT_CODE.test(other) && other.search(word === "NA" ? /[A-Z]/ : /[a-z]/) >= 0;
  const couldBeValue = word === "NA" || word === "na" || MARKS.test(word);
  return couldBeValue && others.filter(isLike).length > others.length / 2;
}

export async function wordPlaceholders(index: ColumnIndex, runner: Runner): Promise<Placeholder[]> {
  if (index.present === 0 || isAllCodes(index) || isAllTokens(index)) return [];
  const words = await classifyText(textEntries(index), "placeholder", runner);
  if (words.length === 0) return [];
  const common = Array.from(index.top.firstRows, (row) => String(cellAt(index.column, row)));
  const others = common.filter((cell) => words.every(({ label }) => label !== cell));
  return words
    .filter(({ label }) => !fitsIn(label, others))
    .map(({ label, count, entries }) => ({
      value: label,
      count,
      firstRow: rowOfEntry(index, entries[0]),
      masked: label,
    }))
    .sort(commonestFirst);
}
