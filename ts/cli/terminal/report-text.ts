import { countOf, showCount } from "../../detect/wording.js";
import { cardText, missingText } from "../../report/card-text.js";
import { coverageSummary } from "../../report/coverage-text.js";
import { findingRemark, unusedHintTexts } from "../../report/finding-text.js";
import type { AnyFinding, Report, ReportSource } from "../../report/report.js";
import { sourceText } from "../../report/source-text.js";
import { sparkline } from "./sparkline.js";
import { grid, type Terminal, wrap } from "./terminal.js";

const MOST_NAME_WIDTH = 32;

/** Numbered claims, each with its severity in the margin. */
export function findingLines(
  findings: readonly AnyFinding[],
  { colors, width }: Terminal,
  source?: ReportSource,
): string[] {
  const paints = { problem: colors.red, warning: colors.yellow, note: colors.cyan };
  const digits = String(findings.length).length;
  const margin = " ".repeat(digits + 12);
  const lines = findings.flatMap((finding, place) => {
    const label = `  ${colors.dim(String(place + 1).padStart(digits))} ${(paints[finding.severity] ?? String)(finding.severity.padEnd(7))}  `;
    const remark = findingRemark(finding, source);
    const remarks = remark ? wrap(remark, width - margin.length).map(colors.dim) : [];
    return [...wrap(finding.claim, width - margin.length), ...remarks].map(
      (line, at) => (at === 0 ? label : margin) + line,
    );
  });
  return lines.length > 0 ? lines : ["  None."];
}

/** Findings first, then a line per column, then what was examined. */
export function reportText(report: Report, terminal: Terminal, mostFindings: number): string {
  const { colors, width } = terminal;
  const { overview, source, findings, coverage } = report;
  const rest = findings.length - mostFindings;
  const paragraphs = [
    [
      ...wrap(overview.headline, width).map(colors.bold),
      ...wrap(sourceText(source), width).map(colors.dim),
      ...unusedHintTexts(report).flatMap((text) => wrap(text, width).map(colors.yellow)),
    ],
    [
      colors.bold("Findings"),
      ...findingLines(findings.slice(0, mostFindings), terminal, source),
      ...(rest > 0 ? [colors.dim(`  ${countOf(rest, "more finding")}: --all shows every one.`)] : []),
    ],
    [colors.bold("Columns"), ...columnLines(report, terminal)],
    [
      colors.bold("Coverage"),
      ...coverageSummary(coverage).flatMap((text) => wrap(text, width - 2).map((line) => `  ${colors.dim(line)}`)),
    ],
  ];
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function columnLines({ columns, overview: { rowCount } }: Report, terminal: Terminal): string[] {
  const { colors, width } = terminal;
  const mostWidth = width === Infinity ? 2 * MOST_NAME_WIDTH : Math.min(MOST_NAME_WIDTH, Math.floor(width / 4));
  return grid(
    [
      { title: "name", cells: columns.map(({ name }) => name), mostWidth },
      { title: "type", cells: columns.map(({ type }) => type), paint: colors.dim },
      {
        title: "missing",
        cells: columns.map((card) => missingText(card, rowCount)),
        alignRight: true,
        paint: colors.yellow,
      },
      { title: "distinct", cells: columns.map(({ distinct }) => showCount(distinct)), alignRight: true },
      { title: "", cells: columns.map(sparkline), paint: colors.cyan },
      { title: "values", cells: columns.map((card) => cardText(card, rowCount)) },
    ],
    terminal,
  );
}
