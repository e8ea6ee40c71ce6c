import type { Severity } from "../detect/finding.js";
import { countOf, showCell, showCount, showList, showShare } from "../detect/wording.js";
import { countLeftOut } from "../read/dataset-problem.js";
import type { CheckReport, FailingCell, RuleResult } from "./checks.js";

const UNITS: Partial<Record<RuleResult["rule"]["kind"], string>> = { columns: "column", cadence: "period" };

/** A rule that could not run is a problem, whatever its severity. */
export function verdictOf({ passed, reason, rule }: RuleResult): Severity | "passed" {
  if (passed) return "passed";
  return reason === undefined ? (rule.severity ?? "problem") : "problem";
}

/** One sentence: the rule, and how it fared. */
export function resultText({ rule, description, tested, failures, reason }: RuleResult): string {
  if (reason !== undefined) return `${description}: could not run. ${reason}`;
  if (rule.kind === "rows") return `${description}: ${failures === 0 ? "holds" : "fails"}.`;
  const unit = UNITS[rule.kind] ?? "row";
  if (tested === 0) return `${description}: there was no ${unit} to test.`;
  const all = countOf(tested, unit);
  if (failures === 0) return `${description}: holds in ${all}.`;
  const allowed = rule.tolerance ? `, where ${showShare(rule.tolerance)} may` : "";
  return `${description}: ${showCount(failures)} of ${all} (${showShare(failures / tested)}) ${failures === 1 ? "fails" : "fail"}${allowed}.`;
}

function placeText(row: number, { file, fileRow = row, line }: FailingCell): string {
  const place = line === undefined ? `row ${fileRow + 1}` : `line ${line}`;
  return file === undefined ? place : `${file}, ${place}`;
}

/** Where it fails, as a person finds the place. */
export function examplesText({ rule, examples, failures }: RuleResult): string {
  const text = (cell: FailingCell): string => {
    const { row, column, value } = cell;
    if (row !== null) return `${placeText(row, cell)}: ${showCell(value)}`;
    return `${column} is ${rule.kind === "columns" && rule.required.includes(column) ? "absent" : "not expected"}`;
  };
  const rest = failures - examples.length;
  return examples.length === 0
    ? ""
    : examples.map(text).join("; ") + (rest > 0 && rule.kind !== "cadence" ? `; and ${showCount(rest)} more` : "");
}

export function checkHeadline(report: CheckReport): string {
  const leftOut = countLeftOut(report.problems ?? []);
  const sentences = [
    verdictText(report),
    passesUntested(report) && 'The table is empty: to fail it, add the rule {"kind": "rows", "min": 1}.',
    leftOut > 0 && `The dataset leaves out ${countOf(leftOut, "file")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** An empty table may be a quiet day or a broken export, and only a `rows` rule says which. */
const passesUntested = ({ passed, rowCount, results }: CheckReport): boolean =>
  passed && rowCount === 0 && results.every(({ rule }) => rule.kind !== "rows" || rule.min === undefined);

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
