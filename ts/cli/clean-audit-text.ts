import type { Audit } from "../clean/audit/audit.js";
import { actionText, auditHeadline, STEP_TITLES } from "../clean/audit/audit-wording.js";
import { showCount } from "../detect/wording.js";
import { sourceText } from "../report/source-text.js";
import { CLEAN_FLAGS } from "./clean-flags.js";
import { namingFlags } from "./command.js";
import { grid, type Terminal, wrap } from "./terminal/terminal.js";

const MOST_NAME_WIDTH = 40;

/** Warnings, then what each step did, then a line per column. */
export function auditText(audit: Audit, terminal: Terminal): string {
  const { colors, width } = terminal;
  const { source, warnings, actions, columns, timings = {} } = audit;
  const item = (text: string): string[] =>
    wrap(namingFlags(text, CLEAN_FLAGS), width - 4).map((line, at) => (at === 0 ? "  " : "    ") + line);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [colors.bold(title), ...lines] : [];
  const steps = Object.entries(STEP_TITLES).map(([step, title]) => {
    const lines = actions
      .filter((action) => action.step === step)
      .flatMap((action) => item([action.column, actionText(action)].filter(Boolean).join(": ")));
    return section(title, lines);
  });
  const cards = grid(
    [
      { title: "name", cells: columns.map(({ name }) => name), mostWidth: MOST_NAME_WIDTH },
      { title: "type", cells: columns.map(({ type }) => type), paint: colors.dim },
      { title: "missing", cells: columns.map(({ missing }) => showCount(missing)), alignRight: true },
    ],
    terminal,
  );
  const paragraphs = [
    [...wrap(auditHeadline(audit), width).map(colors.bold), ...wrap(sourceText(source), width).map(colors.dim)],
    section("Warnings", warnings.flatMap(({ message }) => item(message)).map(colors.yellow)),
    ...steps,
    section("Columns", cards),
    section(
      "Timings",
      Object.entries(timings).flatMap(([stage, seconds]) => item(`${stage}: ${seconds.toFixed(3)} s`)),
    ),
  ];
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}
