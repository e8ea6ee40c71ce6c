import type { Audit } from "../clean/audit/audit.js";
import { actionText, auditHeadline, STEP_TITLES } from "../clean/audit/audit-wording.js";
import { showCount } from "../detect/wording.js";
import { sourceText } from "../report/source-text.js";
import { CLEAN_FLAGS } from "./clean-flags.js";
import { namingFlags } from "./command.js";
import { grid, hanging, paragraphs, section, type Terminal, wrap } from "./terminal/terminal.js";

const MOST_NAME_WIDTH = 40;

/** Warnings, then what each step did, then a line per column. */
export function auditText(audit: Audit, terminal: Terminal): string {
  const { colors, width } = terminal;
  const { source, warnings, actions, columns, timings = {} } = audit;
  const item = (text: string): string[] => hanging("  ", 4, wrap(text, width - 4));
  const steps = Object.entries(STEP_TITLES).map(([step, title]) => {
    const lines = actions
      .filter((action) => action.step === step)
      .flatMap((action) =>
        item([action.column, namingFlags(actionText(action), CLEAN_FLAGS)].filter(Boolean).join(": ")),
      );
    return section(title, lines, terminal);
  });
  const cards = grid(
    [
      { title: "name", cells: columns.map(({ name }) => name), mostWidth: MOST_NAME_WIDTH },
      { title: "type", cells: columns.map(({ type }) => type), paint: colors.dim },
      { title: "missing", cells: columns.map(({ missing }) => showCount(missing)), alignRight: true },
    ],
    terminal,
  );
  const cautions = warnings.flatMap(({ message }) => item(namingFlags(message, CLEAN_FLAGS)));
  const times = Object.entries(timings).flatMap(([stage, seconds]) => item(`${stage}: ${seconds.toFixed(3)} s`));
  return paragraphs([
    [...wrap(auditHeadline(audit), width).map(colors.bold), ...wrap(sourceText(source), width).map(colors.dim)],
    section("Warnings", cautions.map(colors.yellow), terminal),
    ...steps,
    section("Columns", cards, terminal),
    section("Timings", times, terminal),
  ]);
}
