import { showCount } from "../../detect/wording.js";
import { markdownTable, markdownText } from "../../report/markdown.js";
import { sourceText } from "../../report/source-text.js";
import type { Audit } from "./audit.js";
import { actionText, auditHeadline, STEP_TITLES } from "./audit-wording.js";

export function auditToMarkdown(audit: Audit): string {
  const { source, warnings, actions, columns, timings } = audit;
  const steps = actions.map((action) => [STEP_TITLES[action.step], action.column ?? "", actionText(action)]);
  const cards = columns.map(({ name, type, missing, before }) => [
    name,
    type,
    showCount(missing),
    ...(before ? [before.name, before.type, showCount(before.missing)] : ["", "", ""]),
  ]);
  const seconds = Object.entries(timings ?? {}).map(([stage, time]) => [stage, time.toFixed(3)]);
  const blocks = [
    "# Cleaning audit",
    ...[auditHeadline(audit), sourceText(source)].map(markdownText),
    ...(warnings.length > 0
      ? ["## Warnings", warnings.map(({ message }) => `- ${markdownText(message)}`).join("\n")]
      : []),
    "## Actions",
    steps.length > 0 ? markdownTable(["Step", "Column", "What happened"], steps) : "None.",
    "## Columns",
    markdownTable(["Column", "Type", "Missing", "Name before", "Type before", "Missing before"], cards),
    ...(timings ? ["## Timings", markdownTable(["Stage", "Seconds"], seconds)] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}
