import { datasetFiles } from "../detect/dataset-files.js";
import { REDACTED } from "../detect/wording.js";
import { redactEvidence } from "../report/word-findings.js";
import type { CheckReport, FailingCell } from "./checks.js";

/** A file's name may hold a value, as a partition's folder does, and a line means nothing without its file. */
function redactCell(cell: FailingCell): FailingCell {
  const { row, column, value, file } = cell;
  return { ...(file === undefined ? cell : { row, column }), value: value === null ? null : REDACTED };
}

export const redactResult = (report: CheckReport): CheckReport => ({
  ...report,
  results: report.results.map((result) => ({ ...result, examples: result.examples.map(redactCell) })),
  ...(report.problems && { problems: redactEvidence(report.problems, datasetFiles.cellFields) }),
  redacted: true,
});
