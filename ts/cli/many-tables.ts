// Several files on one command line are several tables.
import { basename, dirname, resolve } from "node:path";
import type { ManyReport } from "../many/many-report.js";
import { manyHeadline, manyToDigest, manyToMarkdown, placedLinks } from "../many/many-text.js";
import { visibleText } from "../report/visible-text.js";
import { stemOf } from "../view/parts/save-file.js";
import { usageError } from "./command.js";
import { findingLines, reportText } from "./terminal/report-text.js";
import { type Terminal, wrap } from "./terminal/terminal.js";

/** A query may hold a credential, so no name does. */
const pathOf = (operand: string): string =>
  operand.includes("://") ? operand.replace(/^\w+:\/\/([^/]*@)?|[?#].*/g, "") : resolve(operand);

/** A file's name without its extensions, and with as much more of its path as it takes to tell it from the others. */
export function tableNames(operands: readonly string[]): string[] {
  const paths = operands.map((operand) => (operand === "-" ? "stdin" : pathOf(operand)));
  const stem = (path: string): string => stemOf(basename(path));
  const namings = [
    stem,
    (path: string) => basename(path),
    (path: string) => `${basename(dirname(path))}/${stem(path)}`,
    String,
  ];
  const names = namings
    .map((naming) => paths.map((path) => naming(path)))
    .find((all) => new Set(all).size === all.length);
  if (!names) throw usageError("A file is named twice. Name each once.");
  return names;
}

/** The links, and then each table's own report. */
function manyText(report: ManyReport, terminal: Terminal, mostFindings: number): string {
  const { bold, underline } = terminal.colors;
  const links = [
    ...wrap(manyHeadline(report), terminal.width).map(bold),
    "",
    bold("Links"),
    ...findingLines(placedLinks(report), terminal),
  ];
  const tables = Object.entries(report.tables).map(
    ([name, table]) => `${bold(underline(visibleText(name)))}\n${reportText(table, terminal, mostFindings)}`,
  );
  return [`${links.join("\n")}\n`, ...tables].join("\n");
}

export const MANY_RENDERERS = { text: manyText, markdown: manyToMarkdown, digest: manyToDigest };
