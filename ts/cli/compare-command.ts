import { columnText } from "../compare/column-text.js";
import { compare } from "../compare/compare.js";
import type { Comparison } from "../compare/comparison.js";
import { comparisonToMarkdown } from "../compare/comparison-to-markdown.js";
import { coverageSummary } from "../report/coverage-text.js";
import { toHtml } from "../view/to-html.js";
import { type Command, type Flags, usageError } from "./command.js";
import { jsonText } from "./json-file.js";
import { DATASET_FLAGS, sourceOf } from "./operands.js";
import { outputFlags, outputOf } from "./output.js";
import { PROFILE_FLAGS, profileOptions } from "./profile-command.js";
import { findingLines } from "./terminal/report-text.js";
import { grid, type Terminal, wrap } from "./terminal/terminal.js";

const FORMATS = ["text", "json", "markdown", "html"] as const;

const {
  target: _target,
  detectors: _detectors,
  concat: _concat,
  ...SHARED_FLAGS
}: Flags = { ...PROFILE_FLAGS, ...DATASET_FLAGS };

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
  const sections = [
    ["Changes", findingLines(findings, terminal, comparison.after.source)],
    ["Columns", table],
    ["Coverage", examined.flatMap((text) => wrap(text, width - 2)).map((line) => `  ${colors.dim(line)}`)],
  ] as const;
  const shown = sections.filter(([, body]) => body.length > 0).map(([title, body]) => [colors.bold(title), ...body]);
  return `${[wrap(headline, width).map(colors.bold), ...shown].map((body) => body.join("\n")).join("\n\n")}\n`;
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
    const { target: _, detectors: __, ...options } = profileOptions(given);
    const [before, after] = [await sourceOf(operands[0], given), await sourceOf(operands[1], given)];
    const comparison = await compare(before, after, { ...options, renamed: given.pairs("renamed") });
    const text = (result: Comparison): string => comparisonText(result, terminal, given.has("all") ?? false);
    await write(await { text, json: jsonText, markdown: comparisonToMarkdown, html: toHtml }[format](comparison));
  },
};
