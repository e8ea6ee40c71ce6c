import { visibleText } from "./visible-text.js";

/** What Markdown or HTML would act on. An underscore inside a word is already inert, and common in names. */
const MARKUP =
  /[\\`*[\]<>|~&$@#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=www)\.|:(?=\/\/)|^[-+=]|(?<=^\d+)[.)](?= |$)/giu;

/** Users' text as Markdown that shows it literally, in a paragraph, a list or a table. */
export const markdownText = (text: string): string =>
  visibleText(text).replace(MARKUP, (mark) => (mark === "<" ? "&lt;" : mark === ">" ? "&gt;" : `\\${mark}`));

/** The cells are escaped here. */
export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.map(markdownText).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}
