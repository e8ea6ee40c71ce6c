import { assertChecks } from "../checks/assert-checks.js";
import { check } from "../checks/check.js";
import type { CheckReport, RuleResult } from "../checks/checks.js";
import { checkHeadline, examplesText, resultText, verdictOf } from "../checks/result-text.js";
import { problemText } from "../detect/dataset-files.js";
import { markdownTable, markdownText } from "../report/markdown.js";
import { toHtml } from "../view/to-html.js";
import { type Command, usageError } from "./command.js";
import { jsonText, readJsonFile } from "./json-file.js";
import { DATASET_FLAGS, filesOrStdin, sourcesOf } from "./operands.js";
import { outputFlags, outputOf } from "./output.js";
import { SOURCE_FLAGS, sourceOptions } from "./source-flags.js";
import { indented, paragraphs, type Terminal, wrap } from "./terminal/terminal.js";
import { verdictLines } from "./terminal/verdict-lines.js";

const FORMATS = ["text", "json", "markdown", "html"] as const;

const FAILED = 1;

const problemTexts = ({ problems = [] }: CheckReport): string[] => problems.map((problem) => problemText(problem));

function terminalText(report: CheckReport, shown: RuleResult[], terminal: Terminal): string {
  const { colors, width } = terminal;
  const results = shown.flatMap((result) => {
    const remarks = [examplesText(result), result.rule.note];
    return verdictLines({ verdict: verdictOf(result), text: resultText(result), remarks }, terminal);
  });
  const problems = indented(problemTexts(report), terminal).map(colors.yellow);
  return paragraphs([[...wrap(checkHeadline(report), width).map(colors.bold), ...problems, ...results]]);
}

function markdown(report: CheckReport, shown: RuleResult[]): string {
  const rows = shown.map((result) => [verdictOf(result), resultText(result), examplesText(result)]);
  const table = rows.length > 0 ? `\n${markdownTable(["Verdict", "Rule", "Where"], rows)}\n` : "";
  return `# Checks\n\n${[checkHeadline(report), ...problemTexts(report)].map((text) => markdownText(text)).join("\n\n")}\n${table}`;
}

export const command: Command = {
  usage: "tabsight check FILE --checks CHECKS [flags]",
  summary: "Counts a checks document's rules on every row, and exits 1 if the table fails.",
  flags: {
    checks: { value: "CHECKS", help: "the JSON document; `tabsight suggest` writes one" },
    ...outputFlags(FORMATS),
    all: { help: "show the rules that passed, too" },
    examples: { value: "N", option: "examples", help: "failing cells to name for each rule; 10 by default" },
    redact: { option: "redact", help: "leave the failing cells' values out" },
    ...SOURCE_FLAGS,
    ...DATASET_FLAGS,
  },
  async run(operands, given) {
    const path = given.text("checks");
    if (path === undefined)
      throw usageError("Name the rules with --checks FILE. `tabsight suggest` writes such a file.");
    const files = filesOrStdin(operands);
    if (files.length > 1 && !given.has("concat")) throw usageError("Name one table, or join the files with --concat.");
    const output = outputOf(given, FORMATS, [...files, path]);
    const checks = readJsonFile(path);
    assertChecks(checks);
    const [source] = await sourcesOf(files, given);
    const report = await check(source, checks, {
      ...sourceOptions(given),
      examples: given.number("examples"),
      redact: given.has("redact"),
    });
    const shown = report.results.filter(({ passed }) => !passed || given.has("all"));
    const renderers = {
      text: () => terminalText(report, shown, output.terminal),
      json: () => jsonText(report),
      markdown: () => markdown(report, shown),
      html: () => toHtml(report),
    };
    await output.write(await renderers[output.format]());
    return report.passed ? 0 : FAILED;
  },
};
