import { showCount } from "../detect/wording.js";
import { assertReport } from "./assert-report.js";
import { cardText } from "./card-text.js";
import { coverageDetails, STATUS_WORDS } from "./coverage-text.js";
import { findingRemark, unusedHintTexts } from "./finding-text.js";
import { markdownTable, markdownText } from "./markdown.js";
import type { AnyFinding, Report, ReportSource } from "./report.js";
import { sourceText } from "./source-text.js";

export function markdownFindings(findings: readonly AnyFinding[], source?: ReportSource): string {
  const item = (finding: AnyFinding, place: number): string => {
    const remarks = [finding.kind, findingRemark(finding, source)].filter(Boolean).join("; ");
    return `${place + 1}. **${markdownText(finding.severity)}** ${markdownText(`${finding.claim} (${remarks})`)}`;
  };
  return findings.map(item).join("\n") || "None.";
}

export function toMarkdown(report: Report): string {
  assertReport(report);
  const { overview, source, columns, findings, coverage } = report;
  const cards = columns.map((card) => [
    card.name,
    card.type,
    card.role,
    showCount(card.missing),
    showCount(card.distinct),
    cardText(card, overview.rowCount),
  ]);
  const passes = coverage.map((entry) => [entry.pass, STATUS_WORDS[entry.status], coverageDetails(entry)]);
  const blocks = [
    "# Table profile",
    ...[overview.headline, sourceText(source), ...unusedHintTexts(report)].map(markdownText),
    "## Findings",
    markdownFindings(findings, source),
    "## Columns",
    markdownTable(["Column", "Type", "Role", "Missing", "Distinct", "Values"], cards),
    "## Coverage",
    markdownTable(["Pass", "Examined", "Details"], passes),
  ];
  return `${blocks.join("\n\n")}\n`;
}
