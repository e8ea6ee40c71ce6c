import { existsSync } from "node:fs";
import { suggestName } from "../errors/unknown-name.js";
import { type Command, usageError } from "./command.js";

export interface Subcommand {
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Each loads only when it is named, so that a plain profile starts quickly. */
export const SUBCOMMANDS = new Map<string, Subcommand>([
  ["clean", { summary: "clean a table, and account for every change", load: () => import("./clean-command.js") }],
  [
    "shape",
    { summary: "the rows and columns of many files, from their footers", load: () => import("./shape-command.js") },
  ],
  ["compare", { summary: "say what changed between two tables", load: () => import("./compare-command.js") }],
  ["suggest", { summary: "write the rules that a table keeps", load: () => import("./suggest-command.js") }],
  ["check", { summary: "test a table against such rules", load: () => import("./check-command.js") }],
]);

/** A bare word that is no file, ahead of other operands, was meant as a command. */
export function assertNoSubcommandMeant([first, ...rest]: string[]): void {
  if (first === "help" && !existsSync(first)) throw usageError("Ask with tabsight --help, or tabsight COMMAND --help.");
  if (rest.length === 0 || !/^[a-z]+$/i.test(first) || existsSync(first)) return;
  if (SUBCOMMANDS.has(first)) throw usageError(`Put the command before its flags: tabsight ${first} …`);
  throw usageError(`There is no file or command "${first}". ${suggestName(first, [...SUBCOMMANDS.keys()])}`);
}
