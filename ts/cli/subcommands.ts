import type { Command } from "./command.js";

interface Subcommand {
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Each loads only when it is named, so that a plain profile starts quickly. */
export const SUBCOMMANDS = new Map<string, Subcommand>([]);
