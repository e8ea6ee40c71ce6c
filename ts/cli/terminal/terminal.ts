// Laying text out in columns of a terminal. Everything here takes users' text, and makes it inert first.
import { eastAsianWidth } from "get-east-asian-width";
import picocolors from "picocolors";
import { visibleText } from "../../report/visible-text.js";

type Colors = ReturnType<typeof picocolors.createColors>;

export interface Terminal {
  colors: Colors;
  /** Infinity for a pipe or a file, whose lines are never wrapped or cut. */
  width: number;
}

const MOST_WIDTH = 140;

export function terminalOf(stream?: NodeJS.WriteStream): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isScreen = Boolean(stream?.isTTY) && TERM !== "dumb";
  const isForced = stream !== undefined && Boolean(FORCE_COLOR) && FORCE_COLOR !== "0";
  return {
    colors: picocolors.createColors(!NO_COLOR && (isScreen || isForced)),
    width: isScreen ? Math.max(40, Math.min(MOST_WIDTH, stream?.columns || 80)) : Infinity,
  };
}

const letterWidth = (letter: string): number =>
  letter < "\u0300" ? 1 : /[\p{Mn}\p{Me}\p{Cf}]/u.test(letter) ? 0 : eastAsianWidth(letter.codePointAt(0) as number);

export function widthOf(text: string): number {
  let width = 0;
  for (const letter of text) width += letterWidth(letter);
  return width;
}

function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let [kept, used] = ["", 1];
  for (const letter of text) {
    used += letterWidth(letter);
    if (used > width) break;
    kept += letter;
  }
  return `${kept}…`;
}

export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const word of visibleText(text).split(" ")) {
    used += 1 + widthOf(word);
    if (lines.length > 0 && used <= width) {
      lines[lines.length - 1] += ` ${word}`;
    } else {
      lines.push(word);
      used = widthOf(word);
    }
  }
  return lines;
}

/** Wrapped, and set in from the margin. */
export const indented = (texts: string[], { width }: Terminal): string[] =>
  texts.flatMap((text) => wrap(text, width - 2)).map((line) => `  ${line}`);

/** The first line follows a label, and the others a margin. */
export const hanging = (label: string, margin: number, lines: string[]): string[] =>
  lines.map((line, at) => (at === 0 ? label : " ".repeat(margin)) + line);

/** Lines under a title, or nothing if there are none. */
export const section = (title: string, lines: string[], { colors }: Terminal): string[] =>
  lines.length > 0 ? [colors.bold(title), ...lines] : [];

/** Blocks of lines, with an empty line between them. */
export const paragraphs = (blocks: string[][]): string =>
  blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");

interface GridColumn {
  title: string;
  cells: readonly string[];
  alignRight?: boolean;
  mostWidth?: number;
  paint?(text: string): string;
}

/** Aligned lines under a header. A column with no text is dropped, and the last takes the room that is left. */
export function grid(allColumns: readonly GridColumn[], { colors, width }: Terminal): string[] {
  const columns = allColumns.filter(({ cells }) => cells.some(Boolean));
  const lines: string[] = Array(columns.length > 0 ? columns[0].cells.length + 1 : 0).fill("");
  let room = width;
  for (const [position, { title, cells, alignRight, mostWidth = Infinity, paint = String }] of columns.entries()) {
    const isLast = position === columns.length - 1;
    room -= 2;
    if (isLast && room < 8) break;
    const texts = [title, ...cells].map((cell) => cut(visibleText(cell), isLast ? room : mostWidth));
    const widest = texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
    for (const [row, text] of texts.entries()) {
      const [padding, painted] = [" ".repeat(widest - widthOf(text)), text && (row === 0 ? colors.dim : paint)(text)];
      lines[row] += `  ${alignRight ? padding + painted : painted + padding}`;
    }
    room -= widest;
  }
  return lines.map((line) => line.trimEnd());
}
