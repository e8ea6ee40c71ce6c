import { readFileSync } from "node:fs";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { fileError } from "../platform/node-files.js";

export function readJsonFile(path: string | URL): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw fileError(String(path), cause);
    throw new TabsightError("MALFORMED_FILE", `${path} is not valid JSON: ${messageOf(cause)}.`, { cause });
  }
}

/** JSON.stringify leaves these raw, and a terminal would act on them. */
const TERMINAL_CONTROLS = /[\u007f-\u009f]/g;

export const jsonText = (value: unknown): string =>
  `${JSON.stringify(value).replace(TERMINAL_CONTROLS, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
