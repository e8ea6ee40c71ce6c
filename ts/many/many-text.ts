// A report on several tables as Markdown and as a digest.
import { countOf } from "../detect/wording.js";
import { isRecord, wholeNumberIn } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { findingRemark } from "../report/finding-text.js";
import { markdownText } from "../report/markdown.js";
import { type AnyFinding, SCHEMA_VERSION } from "../report/report.js";
import { cutTo, fittingLines, toDigest } from "../report/to-digest.js";
import { markdownFindings, toMarkdown } from "../report/to-markdown.js";
import { visibleText } from "../report/visible-text.js";
import type { ManyReport } from "./many-report.js";

/** The links take at most this share of a digest. */
const LINKS_SHARE = 0.4;

/** Each link's orphans are in a table of its own, so it says where they are itself. */
export const placedLinks = ({ tables, findings }: ManyReport): AnyFinding[] =>
  findings.map((finding) => {
    const { child, exampleRows, exampleLines } = finding.evidence;
    const lines = exampleLines?.map((line, at) => ({ row: exampleRows[at], line }));
    const remark = findingRemark(finding, { ...tables[child.table].source, lines });
    return remark ? { ...finding, claim: `${finding.claim} It ${remark}.` } : finding;
  });

export function manyHeadline({ tables, findings, coverage }: ManyReport): string {
  const count = countOf(Object.keys(tables).length, "table");
  const skipped = coverage.find(({ status }) => status === "skipped");
  if (skipped) return `${count}, not searched for links: ${skipped.reason}.`;
  return `${count} with ${countOf(findings.length, "link")} between them.`;
}

function assertManyReport(report: ManyReport): void {
  const isWhole = isRecord(report?.tables) && [report.findings, report.coverage].every(Array.isArray);
  if (isWhole && report.schemaVersion === SCHEMA_VERSION) return;
  const message =
    "This is not a report on several tables. Pass what `profileMany` resolved to, or its JSON after parsing it.";
  throw new TabsightError("INVALID_REPORT", message);
}

export function manyToMarkdown(report: ManyReport): string {
  assertManyReport(report);
  const links = markdownFindings(placedLinks(report));
  const tables = Object.entries(report.tables).map(([name, table]) =>
    toMarkdown(table).replace(/^# .*/, () => `# ${markdownText(name)}`),
  );
  return [`# Related tables\n\n${manyHeadline(report)}\n\n## Links\n\n${links}\n`, ...tables].join("\n");
}

/** The links first, and then an equal share of the room for each table, or at least its headline. */
export function manyToDigest(report: ManyReport, maxCharacters = 4000): string {
  assertManyReport(report);
  wholeNumberIn(0)(maxCharacters, "maxCharacters");
  const headline = visibleText(manyHeadline(report));
  const claims = report.findings.map(({ claim }) => `- ${visibleText(claim)}`);
  let text = headline + fittingLines("", "link", claims, LINKS_SHARE * maxCharacters - headline.length);
  const entries = Object.entries(report.tables);
  const leftOut = (count: number): string => (count > 0 ? `\n\n(${countOf(count, "table")} left out)` : "");
  for (const [at, [name, table]] of entries.entries()) {
    const title = `\n\n${visibleText(name)}: `;
    const later = entries.length - at - 1;
    const share = Math.floor((maxCharacters - text.length) / (later + 1));
    const length = Math.max(share, title.length + visibleText(table.overview.headline).length);
    if (text.length + length + leftOut(later).length > maxCharacters)
      return cutTo(text + leftOut(later + 1), maxCharacters);
    text += title + toDigest(table, length - title.length);
  }
  return cutTo(text, maxCharacters);
}
