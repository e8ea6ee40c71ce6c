// The findings that are rules: keys, dependencies, recodings, identities and orderings.
import type { Finding } from "../../detect/registry.js";
import { DOUBLE_ERROR } from "../../detect/structure/identities/precision.js";
import type { Term } from "../../detect/structure/recount/count-identities.js";
import type { ColumnCard, Report } from "../../report/report.js";
import type { CheckRule, RuleTerm } from "../checks.js";
import type { Placeholders } from "./placeholders.js";
import { toleranceFor } from "./tolerance.js";

/** A dependency whose inputs were seen fewer times each may hold by luck. */
const FEWEST_ROWS_PER_GROUP = 3;

/** Further keys that are names may be unique only so far. */
const isCode = ({ role, text }: ColumnCard): boolean =>
  role !== "time" && (!text || (text.patterns.length === 1 && text.patterns[0].pattern.includes("9")));

function rulesOf(finding: Finding, isFirstKey: boolean, cardOf: (name: string) => ColumnCard): CheckRule[] {
  const { columns, evidence } = finding;
  const allowance = toleranceFor(evidence.exceptions, evidence.rows);
  const fixes = (determinants: string[], column: string): CheckRule => ({
    kind: "dependency",
    determinants,
    column,
    ...allowance,
  });
  switch (finding.kind) {
    case "key":
      if (!finding.evidence.each && (isFirstKey || (columns.length > 1 && evidence.exceptions === 0))) {
        return [{ kind: "key", columns, ...allowance }];
      }
      if (!finding.evidence.each && columns.length > 1) return [];
      return columns
        .filter((name) => isCode(cardOf(name)))
        .map((name) => ({ kind: "key", columns: [name], ...allowance }));
    case "dependency":
      return finding.evidence.links
        .filter(({ rows, groups }) => rows >= FEWEST_ROWS_PER_GROUP * groups)
        .filter(
          ({ determinants }) =>
            determinants.length === 1 || determinants.every((at) => cardOf(columns[at]).role !== "measure"),
        )
        .map(({ determinants, dependent }) =>
          fixes(
            determinants.map((at) => columns[at]),
            columns[dependent],
          ),
        );
    case "recoding":
      if (evidence.rows < FEWEST_ROWS_PER_GROUP * finding.evidence.levels) return [];
      return columns.slice(1).flatMap((other) => [fixes([columns[0]], other), fixes([other], columns[0])]);
    case "identity": {
      const { terms, divisor, tolerance, relativeTolerance } = finding.evidence;
      const named = ({ weight, factors, previous }: Term): RuleTerm => ({
        ...(weight !== 1 && { weight }),
        ...(factors.length > 0 && { factors: factors.map((at) => columns[at]) }),
        ...(previous && { previous }),
      });
      const details = {
        ...(divisor.length > 0 && { divisor: divisor.map(named) }),
        ...(tolerance > 0 && { within: tolerance }),
        // Times are large numbers, of which the usual share is seconds.
        ...((relativeTolerance > DOUBLE_ERROR || finding.evidence.hasTimes) && { withinShare: relativeTolerance }),
      };
      return [
        { kind: "identity", column: columns[columns.length - 1], terms: terms.map(named), ...details, ...allowance },
      ];
    }
    case "ordering":
      // Numbers that never meet may merely not have crossed yet.
      if (!finding.evidence.areTimes && finding.evidence.equal === 0) return [];
      return columns.slice(1).map((high, at) => ({ kind: "ordering", low: columns[at], high, ...allowance }));
    default:
      return [];
  }
}

export function findingRules({ findings, columns }: Report, placeholders: Placeholders): CheckRule[] {
  const known = new Set([
    ...placeholders.map(({ column }) => column),
    ...columns.flatMap(({ name, parsedAs }) => (parsedAs ? [name] : [])),
  ]);
  const cardOf = (name: string): ColumnCard => columns.find((card) => card.name === name) as ColumnCard;
  const firstKey = findings.find(({ kind }) => kind === "key");
  // A finding that passed over cells which the document cannot name would fail on its own table.
  const isRepeatable = ({ evidence }: Finding): boolean => (evidence.masked ?? []).every((name) => known.has(name));
  return findings.filter(isRepeatable).flatMap((finding) => rulesOf(finding, finding === firstKey, cardOf));
}
