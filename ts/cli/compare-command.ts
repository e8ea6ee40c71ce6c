import { columnText } from "../compare/column-text.js";
import { compare } from "../compare/compare.js";
import type { Comparison } from "../compare/comparison.js";
import { comparisonToMarkdown } from "../compare/comparison-to-markdown.js";
import { coverageSummary } from "../report/coverage-text.js";
import { toHtml } from "../view/to-html.js";
import { type Command, usageError } from "./command.js";
import { jsonText } from "./json-file.js";
import { sourceOf } from "./operands.js";
import { outputFlags, outputOf } from "./output.js";
import { PROFILE_FLAGS, profileOptions } from "./profile-flags.js";
import { findingLines } from "./terminal/report-text.js";
import { grid, indented, paragraphs, section, type Terminal, wrap } from "./terminal/terminal.js";

const FORMATS = ["text", "json", "markdown", "html"] as const;

// A comparison has no target and no detectors, and each of its two tables is one operand.
const { target, detectors, concat, ...SHARED_FLAGS } = PROFILE_FLAGS;

/** The changes, then a line for each column that they are about, then what was examined. */
function comparisonText(comparison: Comparison, terminal: Terminal, showsAll: boolean): string {
  const { colors, width } = terminal;
  const { headline, findings, coverage } = comparison;
  const changed = new Set(findings.flatMap(({ columns }) => columns));
  const lines = comparison.columns
    .filter(({ name }) => showsAll || changed.has(name))
    .map((column) => columnText(column, comparison));
  const mostWidth = Math.floor(width / 4);
  const table = grid(
    (["name", "type", "missing", "before", "after"] as const).map((title) => ({
      title,
      cells: lines.map((line) => line[title]),
      mostWidth,
    })),
    terminal,
  );
  const rules = coverage.find(({ pass, counts }) => pass === "rules" && counts?.failingWithinChance);
  const examined = [...coverageSummary(coverage), ...(rules ? [`Rules: ${rules.reason}.`] : [])];
  return paragraphs([
    wrap(headline, width).map(colors.bold),
    section("Changes", findingLines(findings, terminal, comparison.after.source), terminal),
    section("Columns", table, terminal),
    section("Coverage", indented(examined, terminal).map(colors.dim), terminal),
  ]);
}

export const command: Command = {
  usage: "tabsight compare BEFORE AFTER [flags]",
  summary: "What changed between two tables, ranked, and beyond what chance explains.",
  flags: {
    ...outputFlags(FORMATS),
    all: { help: "list every column as text, and not only those that changed" },
    renamed: { value: "OLD=NEW", option: "renamed", help: "a column that you know was renamed; repeat it for more" },
    ...SHARED_FLAGS,
  },
  async run(operands, given) {
    if (operands.length !== 2) throw usageError("Name two tables: tabsight compare BEFORE AFTER.");
    if (operands.every((operand) => operand === "-")) throw usageError("Only one of the two tables can be stdin.");
    const { format, terminal, write } = outputOf(given, FORMATS, operands);
    const { target, detectors, ...options } = profileOptions(given);
    const [before, after] = [await sourceOf(operands[0], given), await sourceOf(operands[1], given)];
    const comparison = await compare(before, after, { ...options, renamed: given.pairs("renamed") });
    const text = (result: Comparison): string => comparisonText(result, terminal, given.has("all") ?? false);
    await write(await { text, json: jsonText, markdown: comparisonToMarkdown, html: toHtml }[format](comparison));
  },
};
