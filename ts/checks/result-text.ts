import { countOf, showCell, showCount, showList, showShare } from "../detect/wording.js";
import { countLeftOut } from "../read/dataset-problem.js";
import type { CheckReport, FailingCell, RuleResult } from "./checks.js";

const UNITS: Partial<Record<RuleResult["rule"]["kind"], string>> = { columns: "column", cadence: "period" };

/** One sentence: the rule, and how it fared. */
export function resultText({ rule, description, tested, failures, reason }: RuleResult): string {
  if (reason !== undefined) return `${description}: could not run. ${reason}`;
  if (rule.kind === "rows") return `${description}: ${failures === 0 ? "holds" : "fails"}.`;
  const all = countOf(tested, UNITS[rule.kind] ?? "row");
  if (failures === 0) return `${description}: holds in ${all}.`;
  const allowed = rule.tolerance ? `, where ${showShare(rule.tolerance)} may` : "";
  return `${description}: ${showCount(failures)} of ${all} (${showShare(failures / tested)}) ${failures === 1 ? "fails" : "fail"}${allowed}.`;
}

/** Where it fails, as a person finds the place. */
export function examplesText({ rule, examples, failures }: RuleResult): string {
  const text = ({ row, line, column, value }: FailingCell): string => {
    if (row !== null) return `${line === undefined ? `row ${row + 1}` : `line ${line}`}: ${showCell(value)}`;
    return `${column} is ${rule.kind === "columns" && rule.required.includes(column) ? "absent" : "not expected"}`;
  };
  const rest = failures - examples.length;
  return examples.length === 0
    ? ""
    : examples.map(text).join("; ") + (rest > 0 && rule.kind !== "cadence" ? `; and ${showCount(rest)} more` : "");
}

export function checkHeadline(report: CheckReport): string {
  const leftOut = countLeftOut(report.problems ?? []);
  return verdictText(report) + (leftOut > 0 ? ` The dataset leaves out ${countOf(leftOut, "file")}.` : "");
}

function verdictText({ passed, results, rowCount }: CheckReport): string {
  const failed = results.filter((result) => !result.passed);
  const rules = countOf(results.length, "rule");
  const rows = countOf(rowCount, "row");
  if (failed.length === 0) return `Passed: ${rules} ${results.length === 1 ? "holds" : "hold"} on ${rows}.`;
  const notRun = failed.filter(({ reason }) => reason !== undefined).length;
  const parts = [
    failed.length > notRun && `${showCount(failed.length - notRun)} failed`,
    notRun > 0 && `${showCount(notRun)} could not run`,
  ];
  return `${passed ? "Passed with warnings" : "Failed"}: of ${rules} on ${rows}, ${showList(parts.filter((part) => part !== false))}.`;
}
