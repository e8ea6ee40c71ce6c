import { countOf, showCount } from "../../detect/wording.js";
import { cardText, missingText } from "../../report/card-text.js";
import { coverageSummary } from "../../report/coverage-text.js";
import { findingRemark, unusedHintTexts } from "../../report/finding-text.js";
import type { AnyFinding, Report, ReportSource } from "../../report/report.js";
import { sourceText } from "../../report/source-text.js";
import { sparkline } from "./sparkline.js";
import { grid, indented, paragraphs, section, type Terminal, wrap } from "./terminal.js";
import { verdictLines } from "./verdict-lines.js";

const MOST_NAME_WIDTH = 32;

/** Numbered claims, each with its severity in the margin. */
export function findingLines(findings: readonly AnyFinding[], terminal: Terminal, source?: ReportSource): string[] {
  const digits = String(findings.length).length;
  const lines = findings.flatMap((finding, place) => {
    const number = String(place + 1).padStart(digits);
    const remarks = [findingRemark(finding, source)];
    return verdictLines({ number, verdict: finding.severity, text: finding.claim, remarks }, terminal);
  });
  return lines.length > 0 ? lines : ["  None."];
}

/** Findings first, then a line per column, then what was examined. */
export function reportText(report: Report, terminal: Terminal, mostFindings: number): string {
  const { colors, width } = terminal;
  const { overview, source, findings, coverage } = report;
  const rest = findings.length - mostFindings;
  const more = rest > 0 ? [colors.dim(`  ${countOf(rest, "more finding")}: --all shows every one.`)] : [];
  return paragraphs([
    [
      ...wrap(overview.headline, width).map(colors.bold),
      ...wrap(sourceText(source), width).map(colors.dim),
      ...unusedHintTexts(report).flatMap((text) => wrap(text, width).map(colors.yellow)),
    ],
    section("Findings", [...findingLines(findings.slice(0, mostFindings), terminal, source), ...more], terminal),
    section("Columns", columnLines(report, terminal), terminal),
    section("Coverage", indented(coverageSummary(coverage), terminal).map(colors.dim), terminal),
  ]);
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
