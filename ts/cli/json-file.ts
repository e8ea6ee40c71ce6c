import { readFileSync } from "node:fs";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { fileError } from "../platform/node-files.js";
import type { GivenFlags } from "./command.js";
import { assertNotAnInput, outputPaths } from "./output.js";

export function readJsonFile(path: string | URL): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw fileError(String(path), cause);
    throw new TabsightError("MALFORMED_FILE", `${path} is not valid JSON: ${messageOf(cause)}.`, { cause });
  }
}

/** The document that a flag names. It is an input, so no output may replace it. */
export function readJsonFlag(given: GivenFlags, flag: string): unknown {
  const path = given.text(flag);
  if (path === undefined) return undefined;
  for (const output of outputPaths(given)) assertNotAnInput(output, [path]);
  return readJsonFile(path);
}

/** JSON.stringify leaves these raw, and a terminal would act on them. */
const TERMINAL_CONTROLS = /[\u007f-\u009f]/g;

export const jsonText = (value: unknown): string =>
  `${JSON.stringify(value).replace(TERMINAL_CONTROLS, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
