import type { Frame } from "../../frame/frame.js";
import { isTime } from "../../frame/time/step.js";
import { scatterChart } from "../column-charts.js";
import { type Draft, defineDetector, type PassResult } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { clip, countOf, showCount } from "../wording.js";
import { constantColumns, withConstantsNamed } from "./identities/constant-columns.js";
import { formulaText } from "./identities/formula-text.js";
import { identityChart } from "./identities/identity-chart.js";
import { DOUBLE_ERROR, hidesLastDigit } from "./identities/precision.js";
import { looksBack } from "./identities/relation.js";
import { type FoundIdentity, searchIdentities } from "./identities/search-identities.js";
import { usableIndexes } from "./indexes.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";
import { countIdentities, type Formula } from "./recount/count-identities.js";
import { talliedEvidence } from "./recount/tally.js";
import { isCalendar } from "./rules.js";

/** The last column is the computed one. `rows` are those in which both sides are finite. */
export interface IdentityEvidence extends Formula {
  /** For people, such as `total = price × quantity`. */
  formula: string;
  /** Some of the columns are dates or datetimes, which count in days. */
  hasTimes: boolean;
  /** The rows that lack a value or divide by zero. */
  untested: number;
  /** Set where the numbers are too long for their last digit to be tested. */
  approximate?: true;
}

const MOST_FINDINGS = 12;
const UNITS_PER_DAY = new Map([
  [1 / 7, "weeks"],
  [1, "days"],
  [24, "hours"],
  [1440, "minutes"],
  [86_400, "seconds"],
  [86_400_000, "milliseconds"],
]);

/** Such as a date from its day of the year, or a serial number from a date. An offset between two times is news. */
const restatesCalendar = ({ columns }: FoundIdentity): boolean =>
  columns.some(isCalendar) &&
  columns.every((column) => isCalendar(column) || column.role === "identifier") &&
  !columns.every(({ role }) => role === "time");

function scoreOf({ columns, tally, tolerance, relation }: FoundIdentity, rank: number): number {
  if (columns.every(({ role }) => role === "identifier")) return 24;
  const base = tally.exceptions > 0 ? 82 : tolerance > 0 || looksBack(relation) ? 72 : 76;
  // The first few say that the table holds derived columns. The rest should not crowd out other kinds.
  return base - 2 * rank;
}

function draft(found: FoundIdentity, rank: number, frame: Frame): Draft<IdentityEvidence> {
  const { columns, terms, divisor, tolerance, relativeTolerance, tally } = found;
  const names = columns.map(({ name }) => name);
  const formula = formulaText(found, names);
  const hasTimes = columns.some(({ usable }) => isTime(usable));
  return {
    columns,
    severity: tally.exceptions > 0 ? "warning" : "note",
    score: scoreOf(found, rank),
    basis: "exact",
    evidence: {
      ...talliedEvidence(tally),
      ...maskedIn(columns),
      formula,
      terms,
      divisor,
      tolerance,
      relativeTolerance,
      hasTimes,
      untested: frame.rowCount - tally.rows,
      ...(hidesLastDigit(columns, found) && { approximate: true as const }),
    },
    chart() {
      if (looksBack(found.relation)) return undefined;
      if (columns.length === 2) return scatterChart(frame, columns[0], columns[1]);
      const prefix = `${names.at(-1)} = `;
      return identityChart(found, formula.startsWith(prefix) ? clip(formula.slice(prefix.length)) : "the remainder");
    },
  };
}

/** A difference of two times is said in its unit, not as a multiple of days. */
function statement(names: readonly string[], { formula, terms, divisor, hasTimes }: IdentityEvidence): string {
  if (!hasTimes) return formula;
  const isDifference = terms.length === 2 && divisor.length === 0 && terms[0].weight === -terms[1].weight;
  const unit = isDifference && UNITS_PER_DAY.get(Math.abs(terms[0].weight));
  if (!unit) return `${formula}, counting time in days,`;
  const inUnit = terms.map((term) => ({ ...term, weight: Math.sign(term.weight) }));
  return `${formulaText({ terms: inUnit, divisor }, names)}, in ${unit},`;
}

export const identity = defineDetector<"identity", IdentityEvidence>({
  id: "identity",
  summary: "A column is computed from others: a sum, a product, a ratio, a conversion or a difference",
  budget: "standard",

  async run(context): Promise<PassResult<IdentityEvidence>> {
    const { identities, changes, counts } = await context.once(searchIdentities);
    const stated = [...identities, ...changes]
      .filter((found) => !restatesCalendar(found))
      .sort(
        (a, b) =>
          Math.sign(b.tally.exceptions) - Math.sign(a.tally.exceptions) || Math.floor(a.cost) - Math.floor(b.cost),
      );
    const constants = constantColumns(context.frame.columns);
    const named = stated.slice(0, MOST_FINDINGS).map((found) => withConstantsNamed(found, constants, context.runner));
    return {
      findings: (await Promise.all(named)).map((found, rank) => draft(found, rank, context.frame)),
      coverage: screenedCoverage(context.frame, { ...counts, findingsLeftOut: beyond(stated.length, MOST_FINDINGS) }),
    };
  },

  claim({ columns, evidence }) {
    const { rows, exceptions, untested, tolerance, relativeTolerance, approximate } = evidence;
    const isRounded = approximate || relativeTolerance > DOUBLE_ERROR;
    const margin = tolerance > 0 ? String(tolerance) : isRounded && "rounding";
    const allBut = exceptions > 0 ? `all but ${showCount(exceptions)} of` : "all";
    const where = `${allBut} ${countOf(rows, untested > 0 ? "complete row" : "row")}`;
    return `${statement(columns, evidence)}${margin ? ` to within ${margin}` : ""} in ${where}.`;
  },

  async exceptions({ columns, evidence: { terms, divisor, tolerance, relativeTolerance }, runner }) {
    const formula = { target: columns.length - 1, terms, divisor, tolerance, relativeTolerance };
    const [tally] = await countIdentities(usableIndexes(columns), [formula], runner, { limit: Infinity });
    return tally.exceptionRows;
  },
});
