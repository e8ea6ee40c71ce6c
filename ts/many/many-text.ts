// A report on several tables as Markdown and as a digest.
import { countOf } from "../detect/wording.js";
import { isRecord } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { findingRemark } from "../report/finding-text.js";
import { markdownText } from "../report/markdown.js";
import { type AnyFinding, SCHEMA_VERSION } from "../report/report.js";
import { toDigest } from "../report/to-digest.js";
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

export const manyHeadline = ({ tables, findings }: ManyReport): string =>
  `${countOf(Object.keys(tables).length, "table")} with ${countOf(findings.length, "link")} between them.`;

function assertManyReport(report: ManyReport): void {
  if (report?.schemaVersion === SCHEMA_VERSION && isRecord(report.tables) && Array.isArray(report.findings)) return;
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

/** The links first, and then an equal share of the room for each table. */
export function manyToDigest(report: ManyReport, maxCharacters = 4000): string {
  assertManyReport(report);
  const { findings, tables } = report;
  const leftOut = (shown: number): string =>
    shown < findings.length ? `\n(${countOf(findings.length - shown, "link")} left out)` : "";
  let [text, shown] = [manyHeadline(report), 0];
  for (const { claim } of findings) {
    const line = `\n- ${visibleText(claim)}`;
    if (text.length + line.length + leftOut(shown + 1).length > LINKS_SHARE * maxCharacters) break;
    [text, shown] = [text + line, shown + 1];
  }
  text += leftOut(shown);
  const entries = Object.entries(tables);
  for (const [at, [name, table]] of entries.entries()) {
    const title = `\n\n${visibleText(name)}: `;
    const room = Math.floor((maxCharacters - text.length) / (entries.length - at)) - title.length;
    if (room > 0) text += title + toDigest(table, room);
  }
  return text.slice(0, maxCharacters);
}
