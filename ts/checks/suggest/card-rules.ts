// The rules that one column's card supports.
import type { ColumnCard, Report } from "../../report/report.js";
import type { CheckRule, TypeRule } from "../checks.js";
import type { Placeholders } from "./placeholders.js";
import { roundedUp, toleranceFor } from "./tolerance.js";

/** Fewer values say too little about the next ones. */
const FEWEST_VALUES = 20;
/** A column that may lack more than this is not expected at all. */
const MOST_MISSING_TOLERANCE = 0.5;
/** A list of labels is only complete if even its rarest is common: one seen seldom has unseen kin. */
const FEWEST_ROWS_PER_LABEL = 10;
/** A range reaches this many times its width beyond what was seen. */
const RANGE_MARGIN = 2;
/** Small numbers that stay further below 1 may simply be small. */
const LEAST_TOP_OF_SHARES = 0.9;

const PATTERN_SYMBOLS = new Map([
  ["9", "[0-9]+"],
  ["A", "[A-Z]+"],
  ["a", "[a-z[:^ascii:]]+"],
]);

function typeRules({ name, type, parsedAs = type, strays = 0 }: ColumnCard, present: number): CheckRule[] {
  if (parsedAs === "null" || parsedAs === "other") return [];
  return [{ kind: "type", column: name, type: parsedAs as TypeRule["type"], ...toleranceFor(strays, present) }];
}

function completeRules({ name, missing }: ColumnCard, rowCount: number): CheckRule[] {
  const allowance = toleranceFor(missing, rowCount);
  return (allowance.tolerance ?? 0) > MOST_MISSING_TOLERANCE ? [] : [{ kind: "complete", column: name, ...allowance }];
}

/** It catches a change of unit or sign, and leaves room for seasons and growth. */
function rangeRules({ name, role, min, max, sorted, infinite, type }: ColumnCard): CheckRule[] {
  if (role !== "measure" || typeof min !== "number" || typeof max !== "number" || infinite || min === max) return [];
  const margin = RANGE_MARGIN * (max - min);
  const isShare = min >= 0 && max <= 1 && max >= LEAST_TOP_OF_SHARES && type !== "integer";
  const low = min >= 0 ? 0 : roundedUp(min - margin);
  const high = isShare ? 1 : max <= 0 ? 0 : roundedUp(Math.max(max + margin, RANGE_MARGIN * max));
  if (!Number.isFinite(low + high)) return [];
  // A sorted measure goes on in its direction.
  return [
    {
      kind: "range",
      column: name,
      ...(sorted !== "descending" && { min: low }),
      ...(sorted !== "ascending" && { max: high }),
    },
  ];
}

function valuesRules(
  { name, role, type, top, distinct, sorted, parsedAs }: ColumnCard,
  placeholders: Placeholders,
): CheckRule[] {
  const isLabel = (role === "dimension" || role === "flag") && type !== "boolean" && !parsedAs && !sorted;
  const isClipped = top.some(({ value }) => String(value).endsWith("…"));
  if (!isLabel || distinct < 2 || top.length < distinct || isClipped) return [];
  if (top.some(({ count }) => count < FEWEST_ROWS_PER_LABEL)) return [];
  const known = placeholders.find(({ column }) => column === name)?.values ?? [];
  const values = top.flatMap(({ value }) => (value === null || known.includes(value) ? [] : [value]));
  values.sort((a, b) => (a < b ? -1 : 1));
  return values.length > 1 ? [{ kind: "values", column: name, values }] : [];
}

/** For codes: text in which every value has one shape, with digits in it or of one length. */
function patternRules({ name, text, parsedAs, distinct }: ColumnCard, present: number): CheckRule[] {
  const [shape] = text?.patterns ?? [];
  if (!text || parsedAs || shape?.count !== present || distinct < FEWEST_VALUES || shape.pattern.includes(" "))
    return [];
  const isFixed = text.minLength === text.maxLength;
  if (!isFixed && !shape.pattern.includes("9")) return [];
  const runs = Array.from(
    shape.pattern,
    (symbol) => PATTERN_SYMBOLS.get(symbol) ?? symbol.replace(/[\\.+*?()|[\]{}^$]/, "\\$&"),
  );
  const pattern = isFixed && runs.length === 1 ? runs[0].replace(/\]\+$/, `]{${text.minLength}}`) : runs.join("");
  return [{ kind: "pattern", column: name, pattern }];
}

export function cardRules(card: ColumnCard, report: Report, placeholders: Placeholders): CheckRule[] {
  const { rowCount } = report.overview;
  const present = rowCount - card.missing;
  // Rules on numbers do not read a currency or a unit.
  if (card.hasUnit) return completeRules(card, rowCount);
  const basics = [...typeRules(card, present), ...completeRules(card, rowCount)];
  if (present < FEWEST_VALUES) return basics;
  return [
    ...basics,
    ...rangeRules(withoutPlaceholders(card, report)),
    ...valuesRules(card, placeholders),
    ...patternRules(card, present),
  ];
}

/** The card with the ends that its column has without its placeholders, where a finding gives them. */
function withoutPlaceholders(card: ColumnCard, { findings }: Report): ColumnCard {
  const own = findings.filter(({ kind, columns }) => kind === "sentinel" && columns.includes(card.name));
  const [only] = own;
  const ends = own.length === 1 && only.kind === "sentinel" && only.evidence.without;
  return ends ? { ...card, min: ends.min, max: ends.max } : card;
}
