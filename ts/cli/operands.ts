import type { Source } from "../table/load-table.js";
import { usageError } from "./command.js";

/** With no file named, a pipe on stdin is the file. */
export function filesOrStdin(operands: string[]): string[] {
  if (operands.length > 0) return operands;
  if (process.stdin.isTTY) throw usageError("Name a file to read, or pipe one in. --help lists the flags.");
  return ["-"];
}

/** What one operand stands for: `-` is stdin, and an http address is fetched. */
export async function sourceOf(operand: string): Promise<Source> {
  if (operand === "-") return process.stdin;
  return /^https?:\/\//i.test(operand) && URL.canParse(operand) ? new URL(operand) : operand;
}
