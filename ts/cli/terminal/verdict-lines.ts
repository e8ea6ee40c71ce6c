import type { Severity } from "../../detect/finding.js";
import { hanging, type Terminal, wrap } from "./terminal.js";

const COLORS = { passed: "green", problem: "red", warning: "yellow", note: "cyan" } as const;
const VERDICT_WIDTH = 7;

interface Statement {
  /** Its place in a list, already padded. */
  number?: string;
  verdict: Severity | "passed";
  text: string;
  remarks: (string | undefined)[];
}

/** A finding or a rule's result, with its verdict in the margin and its remarks below. */
export function verdictLines({ number, verdict, text, remarks }: Statement, { colors, width }: Terminal): string[] {
  const label = `  ${number ? `${colors.dim(number)} ` : ""}${colors[COLORS[verdict]](verdict.padEnd(VERDICT_WIDTH))}  `;
  const margin = 2 + (number ? number.length + 1 : 0) + VERDICT_WIDTH + 2;
  const below = remarks.flatMap((remark) => (remark ? wrap(remark, width - margin) : []));
  return hanging(label, margin, [...wrap(text, width - margin), ...below.map(colors.dim)]);
}
