import type { ReadOptions } from "../../read/read-options.js";
import type { Work } from "../work.js";
import { type Candidate, isNumeric } from "./candidate.js";

type Mark = ReadOptions["decimal"];

/** A few values like "2,4" among whole numbers are lists or slips, and not decimals. */
const LEAST_COMMA_SHARE = 1 / 3;

/** The mark without which a column's values would not be numbers. */
async function markProvenBy({ targets, attempt, passes }: Candidate): Promise<Mark> {
  const target = targets.find(isNumeric);
  if (!target) return undefined;
  const withPoint = await attempt(target, false);
  const withComma = withPoint.failed > 0 ? await attempt(target, true) : undefined;
  if (!withComma || withComma.failed >= withPoint.failed) {
    return passes(withPoint) && withPoint.notes.has("proven") ? "." : undefined;
  }
  return passes(withComma) && withComma.marked >= withComma.parsed * LEAST_COMMA_SHARE ? "," : undefined;
}

/** The table's one decimal mark, from the reader or else from the values. Undefined where it stays in doubt. */
export async function decimalMark(candidates: readonly Candidate[], { source, columns }: Work): Promise<Mark> {
  const { decimal, delimiter } = source.read;
  if (decimal) return decimal;
  const proven = new Set(await Promise.all(candidates.map(markProvenBy)));
  // Floats are written with a point, so a table that has some is read the same once it is saved.
  const hasPoint = proven.has(".") || columns.some(({ typed }) => typed.kind === "F64");
  if (proven.has(",")) return hasPoint ? (delimiter === "," ? "." : undefined) : ",";
  return hasPoint || (delimiter ?? ",") === "," ? "." : undefined;
}
