import { cellAt } from "../../column/cell.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import { rowsIn } from "../ends.js";
import type { Placeholder } from "../frame.js";
import { classifyText, rowOfEntry, textEntries } from "../text-entries.js";
import { isLabelAmong } from "./labels.js";
import { commonestFirst } from "./suspects.js";

/** As in the kernel that knows the words. */
const LONGEST_WORD = 24;

/** Whether the index has already shown every value to hold a digit, as no placeholder word does. */
function isAllCodes({ text, present }: ColumnIndex): boolean {
  const coded = text?.patterns.filter(({ pattern }) => pattern.includes("9")) ?? [];
  return rowsIn(coded) === present;
}

/** Many values of one length, none of them twice, are hashes or serial codes. */
const isAllTokens = ({ text, distinct, present, levels }: ColumnIndex): boolean =>
  !levels && distinct === present && text?.minLength === text?.maxLength;

/** The one kind of placeholder that can be long is white space, which comes before all else in byte order. */
const isAllLong = ({ text, column }: ColumnIndex): boolean =>
  !!text && text.minLength > LONGEST_WORD && String(cellAt(column, text.minRow)).charAt(0) > " ";

export async function wordPlaceholders(index: ColumnIndex, runner: Runner): Promise<Placeholder[]> {
  if (index.present === 0 || isAllCodes(index) || isAllTokens(index) || isAllLong(index)) return [];
  const words = await classifyText(textEntries(index), "placeholder", runner);
  if (words.length === 0) return [];
  const common = Array.from(index.top.firstRows, (row) => String(cellAt(index.column, row)));
  const others = common.filter((cell) => words.every(({ label }) => label !== cell));
  return words
    .filter(({ label }) => !isLabelAmong(label, others))
    .map(({ label, count, entries }) => ({
      value: label,
      count,
      firstRow: rowOfEntry(index, entries[0]),
      masked: label,
    }))
    .sort(commonestFirst);
}
