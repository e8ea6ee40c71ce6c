import { readOfColumns } from "../read/read-of-columns.js";
import { assertReport } from "../report/assert-report.js";
import type { Report } from "../report/report.js";
import { CHECKS_VERSION, type Checks } from "./checks.js";
import { cadenceRules } from "./suggest/cadence-rules.js";
import { cardRules } from "./suggest/card-rules.js";
import { findingRules } from "./suggest/finding-rules.js";
import { placeholdersOf } from "./suggest/placeholders.js";

/** Rules that the report's table keeps, loose enough that its next edition should too. */
export function suggestChecks(report: Report): Checks {
  assertReport(report);
  // Type rules stand in for `types`, so that a cell that does not fit is a failure and not an error.
  const { types: _, missing: given, ...plain } = report.source.read;
  const names = report.columns.map(({ name }) => name);
  const { missing } = readOfColumns(names, { missing: given });
  const hasSpellings = Object.keys(missing ?? {}).length > 0 || Array.isArray(missing);
  const placeholders = placeholdersOf(report);
  return {
    schemaVersion: CHECKS_VERSION,
    read: { ...plain, ...(hasSpellings && { missing }) },
    ...(placeholders.length > 0 && { placeholders }),
    rules: [
      { kind: "columns", required: names, extra: false },
      ...report.columns.flatMap((card) => cardRules(card, report, placeholders)),
      ...findingRules(report, placeholders),
      ...cadenceRules(report),
      ...(report.overview.rowCount > 0 ? [{ kind: "rows", min: 1 } as const] : []),
    ],
  };
}
