import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../build/root.js";

/** Padded, so that it reads well in a terminal too. */
export function markdownTable(header: string[], rows: string[][]): string {
  const widths = header.map((_, at) => Math.max(...[header, ...rows].map((cells) => cells[at].length)));
  const line = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

/** Replaces what a page has under a third-level heading, which is added at its end if it is new. */
export function replaceSection(page: string, heading: string, body: string): void {
  const path = join(root, page);
  const sections = readFileSync(path, "utf8").split(/^(?=#+ )/m);
  const at = sections.findIndex((section) => section.startsWith(`### ${heading}\n`));
  sections[at < 0 ? sections.length : at] = `### ${heading}\n\n${body}`;
  writeFileSync(path, sections.map((section) => `${section.trimEnd()}\n`).join("\n"));
}
