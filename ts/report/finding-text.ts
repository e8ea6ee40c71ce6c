import { showRows } from "./lines.js";
import type { AnyFinding, Report, ReportSource } from "./report.js";

/** What stands after a claim: where to look, and whether it was measured on a sample. */
export function findingRemark({ basis, evidence }: AnyFinding, source?: ReportSource): string {
  const { exampleRows, exceptions } = evidence;
  const rows =
    source && exampleRows.length > 0 && `${exceptions > 0 ? "breaks at" : "see"} ${showRows(source, exampleRows)}`;
  return [rows, basis === "sampled" && "on a sample"].filter(Boolean).join("; ");
}

export const unusedHintTexts = ({ overview }: Report): string[] =>
  overview.unusedHints?.map(({ hint, reason }) => `${hint} was not used: ${reason.replace(/\.$/, "")}.`) ?? [];
