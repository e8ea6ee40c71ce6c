import type { Finding } from "../../detect/registry.js";
import type { CleanOptions } from "../clean-options.js";
import type { CleanStep } from "./audit.js";

export interface Mending {
  step: CleanStep;
  /** What to lay over the defaults for the step to mend the finding. */
  options: CleanOptions;
}

const isAlike = (spellings: readonly unknown[], fold: (text: string) => string): boolean =>
  new Set(spellings.map((spelling) => fold(String(spelling)))).size === 1;

/** The step that would mend a finding of a report, if one would. */
export function mendingOf(finding: Finding, rowCount: number): Mending | undefined {
  const forEachColumn = <Value>(value: Value): Record<string, Value> =>
    Object.fromEntries(finding.columns.map((name) => [name, value]));
  switch (finding.kind) {
    case "sentinel":
      return { step: "missingValues", options: { missingValues: forEachColumn([String(finding.evidence.value)]) } };
    case "stray-values":
      return {
        step: "cast",
        options: { castThreshold: Math.floor(100 - (100 * finding.evidence.count) / finding.evidence.rows) / 100 },
      };
    case "missing":
      if (finding.evidence.counts.every((count) => count === rowCount))
        return { step: "dropEmptyColumns", options: {} };
      return { step: "impute", options: { impute: forEachColumn("auto" as const) } };
    case "duplicate-rows":
      return { step: "dropDuplicates", options: { dropDuplicates: true } };
    case "outlier":
      return finding.evidence.groups ? undefined : { step: "outliers", options: { outliers: "flag" } };
    case "spelling-variants": {
      const areMendedBy = (fold: (text: string) => string): boolean =>
        finding.evidence.groups.some(({ spellings }) => isAlike(spellings, fold));
      if (areMendedBy((text) => text.trim())) return { step: "trim", options: {} };
      if (!areMendedBy((text) => text.trim().toLowerCase())) return undefined;
      return { step: "stringCase", options: { stringCase: "lower" } };
    }
    default:
      return undefined;
  }
}
