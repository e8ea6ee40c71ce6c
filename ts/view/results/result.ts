import type { CheckReport } from "../../checks/checks.js";
import type { Comparison } from "../../compare/comparison.js";
import { isRecord } from "../../errors/option-rules.js";
import type { ManyReport } from "../../many/many-report.js";
import { assertReport } from "../../report/assert-report.js";
import { type Report, SCHEMA_VERSION } from "../../report/report.js";

/** Whatever the view can show: what `profile`, `profileMany`, `compare` or `check` gave. */
export type Result = Report | ManyReport | Comparison | CheckReport;

export const isReport = (result: Result): result is Report => "overview" in result;

export function assertResult(result: unknown): asserts result is Result {
  const { schemaVersion, tables, before, results, findings } = isRecord(result)
    ? result
    : ({} as Record<string, never>);
  const isOther = Array.isArray(results) || (Array.isArray(findings) && (isRecord(tables) || isRecord(before)));
  if (!isOther || schemaVersion !== SCHEMA_VERSION) assertReport(result);
}
