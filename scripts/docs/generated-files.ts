import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Flags } from "../../ts/cli/command.js";
import { command } from "../../ts/cli/profile-command.js";
import type { Detector } from "../../ts/detect/detector.js";
import { DETECTORS } from "../../ts/detect/registry.js";
import { root } from "../build/root.js";
import { schemaOf } from "./json-schema.js";
import { markdownTable } from "./markdown.js";

const kindsTable = (detectors: readonly Detector[]): string =>
  markdownTable(
    ["Kind", "Says", "Runs from"],
    detectors.map(({ id, summary, budget, needsTarget }) => [
      `\`${id}\``,
      summary.replace(/\.$/, ""),
      (budget === "on-request" ? "on request" : budget) + (needsTarget ? ", with a target" : ""),
    ]),
  );

const flagsTable = (flags: Flags): string =>
  markdownTable(
    ["Flag", "Meaning"],
    Object.entries(flags).map(([name, { short, value, help }]) => [
      `${short ? `\`-${short}\`, ` : ""}\`--${name}${value ? ` ${value}` : ""}\``,
      help,
    ]),
  );

/** The page with fresh text between its two markers. */
const withSection = (path: string, text: string): [string, string] => [
  path,
  readFileSync(join(root, path), "utf8").replace(
    /(?<=<!-- generated -->\n).*(?=<!-- \/generated -->)/s,
    () => `${text}\n`,
  ),
];

/** What each generated file should hold, by its path. */
export const generatedFiles = (): [path: string, text: string][] => [
  ["schema/report.schema.json", schemaOf("Report", "ts/report/report.ts")],
  ["schema/audit.schema.json", schemaOf("Audit", "ts/clean/audit/audit.ts")],
  ["schema/many-report.schema.json", schemaOf("ManyReport", "ts/many/many-report.ts")],
  ["schema/comparison.schema.json", schemaOf("Comparison", "ts/compare/comparison.ts")],
  ["schema/checks.schema.json", schemaOf("Checks", "ts/checks/checks.ts")],
  ["schema/check-report.schema.json", schemaOf("CheckReport", "ts/checks/checks.ts")],
  withSection("docs/findings.md", kindsTable(DETECTORS)),
  withSection("docs/command.md", flagsTable(command.flags)),
];
