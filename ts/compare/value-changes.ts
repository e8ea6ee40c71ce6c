// How a pair of columns is compared follows from what it holds.
import type { Role } from "../frame/frame.js";
import type { Candidate } from "../report/rank-findings.js";
import type { Both } from "./both.js";
import type { ChangeContext } from "./change.js";
import { formatChanges } from "./changes/format-change.js";
import type { NumberIndex } from "./changes/intervals.js";
import { labelChanges } from "./changes/label-changes.js";
import { numberChanges, periodChanges } from "./changes/number-changes.js";
import { areComparable, type ColumnPair, familyOf } from "./column-pair.js";
import { areListed, type Label, labelsOf } from "./labels.js";

/** names: identifiers, prose, and text with too many labels to list. serials: numbers that name rows, or the calendar. */
export type Treatment = "labels" | "names" | "numbers" | "period" | "serials" | "incomparable";

/** More numbered groups than a reader takes in are compared as numbers. */
const MOST_NUMBERED_LABELS = 12;

export function treatmentOf({ before, after, values }: ColumnPair): Treatment {
  if (!areComparable(values)) return "incomparable";
  const isEither = (...roles: Role[]): boolean => roles.includes(before.role) || roles.includes(after.role);
  const family = familyOf(values.before);
  if (family === "string") {
    return areListed(values) && before.role !== "identifier" && before.role !== "text" ? "labels" : "names";
  }
  if (!values.before.numbers || !values.after.numbers) return "incomparable";
  if (family === "date" || family === "datetime") return "period";
  if (isEither("calendar-part", "row-number") || before.role === "identifier") return "serials";
  if (isEither("time")) return "period";
  const isFew = Math.max(values.before.distinct, values.after.distinct) <= MOST_NUMBERED_LABELS;
  return isFew && (before.role === "flag" || before.role === "dimension") ? "labels" : "numbers";
}

export async function valueChanges(pair: ColumnPair, context: ChangeContext): Promise<Candidate[]> {
  const numbers = pair.values as Both<NumberIndex>;
  switch (treatmentOf(pair)) {
    case "labels":
      return labelChanges(pair, labelsOf(pair.values) as Label[], false, context);
    case "names": {
      const labels = labelsOf(pair.values);
      const found = labels ? await labelChanges(pair, labels, true, context) : [];
      return found.length > 0 ? found : formatChanges(pair, context);
    }
    case "numbers":
      return numberChanges(pair, numbers, context);
    case "period":
      return periodChanges(pair, numbers, context);
    default:
      return [];
  }
}
