import type { Checks } from "../checks/checks.js";
import { suggestChecks } from "../checks/suggest-checks.js";
import { profile } from "../profile/profile.js";
import type { Report } from "../report/report.js";
import { type Command, usageError } from "./command.js";
import { jsonText, readJsonFile } from "./json-file.js";
import { filesOrStdin, sourcesOf } from "./operands.js";
import { outputFlags, outputOf } from "./output.js";
import { PROFILE_FLAGS, profileOptions } from "./profile-flags.js";

/** One rule a line, so that the file is easy to edit and its changes are easy to review. */
function documentText({ rules, ...settings }: Checks): string {
  const line = (value: unknown): string => jsonText(value).trimEnd();
  const head = Object.entries(settings).map(([name, value]) => `  "${name}": ${line(value)},\n`);
  return `{\n${head.join("")}  "rules": [\n${rules.map((rule) => `    ${line(rule)}`).join(",\n")}\n  ]\n}\n`;
}

export const command: Command = {
  usage: "tabsight suggest FILE [-o checks.json] [flags]",
  summary: "Writes the rules that a table keeps, as checks for its next edition.",
  flags: {
    ...outputFlags(["json"]),
    report: { value: "REPORT", help: "start from this JSON report, and not from a table" },
    ...PROFILE_FLAGS,
  },
  async run(operands, given) {
    const stored = given.text("report");
    const files = stored === undefined ? filesOrStdin(operands) : [stored, ...operands];
    if (files.length > 1 && (stored !== undefined || !given.has("concat"))) {
      throw usageError("Name one table, join the files with --concat, or name one report with --report.");
    }
    const unusable = stored !== undefined && Object.keys(PROFILE_FLAGS).find((flag) => given.has(flag));
    if (unusable) throw usageError(`--${unusable} cannot change a stored report. Give it when the report is made.`);
    const output = outputOf(given, ["json"], files);
    const report =
      stored === undefined
        ? await profile((await sourcesOf(files, given))[0], profileOptions(given))
        : readJsonFile(stored);
    await output.write(documentText(suggestChecks(report as Report)));
  },
};
