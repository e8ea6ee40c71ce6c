import { isRecord } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { coverageDetails, STATUS_WORDS } from "../report/coverage-text.js";
import { markdownTable, markdownText } from "../report/markdown.js";
import { SCHEMA_VERSION } from "../report/report.js";
import { markdownFindings } from "../report/to-markdown.js";
import { columnText } from "./column-text.js";
import type { Comparison } from "./comparison.js";

/** Works on a stored comparison too. */
export function comparisonToMarkdown(comparison: Comparison): string {
  if (
    comparison?.schemaVersion !== SCHEMA_VERSION ||
    !isRecord(comparison.after) ||
    !Array.isArray(comparison.findings)
  ) {
    const message = "This is not a tabsight comparison. Pass what `compare` resolved to, or its JSON after parsing it.";
    throw new TabsightError("INVALID_REPORT", message);
  }
  const { headline, columns, findings, coverage } = comparison;
  const lines = columns.map((column) => columnText(column, comparison));
  const blocks = [
    "# Table comparison",
    markdownText(headline),
    "## Changes",
    markdownFindings(findings, comparison.after.source),
    "## Columns",
    markdownTable(
      ["Column", "Type", "Missing", "Before", "After"],
      lines.map(({ name, type, missing, before, after }) => [name, type, missing, before, after]),
    ),
    "## Coverage",
    markdownTable(
      ["Pass", "Examined", "Details"],
      coverage.map((entry) => [entry.pass, STATUS_WORDS[entry.status], coverageDetails(entry)]),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}
