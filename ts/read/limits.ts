import { type Rules, wholeNumberIn } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";

export interface Limits {
  /** Bytes of input, and of what it decompresses or decodes to. */
  maxBytes?: number;
  maxRows?: number;
  maxColumns?: number;
}

/** Rows are numbered by 32-bit integers, and one column's sort must fit in wasm's 4 GiB. */
const MOST_ROWS = 100_000_000;

export const DEFAULT_LIMITS: Required<Limits> = { maxBytes: 8 * 2 ** 30, maxRows: MOST_ROWS, maxColumns: 20_000 };

export const LIMIT_RULES: Rules<Limits> = {
  maxBytes: wholeNumberIn(0),
  maxRows: wholeNumberIn(0),
  maxColumns: wholeNumberIn(0),
};

const UNITS: Record<keyof Limits, string> = { maxBytes: "bytes", maxRows: "rows", maxColumns: "columns" };

/** Call it with a declared size before allocating, and with a running count while reading. */
export function assertWithin(limits: Required<Limits>, limit: keyof Limits, count: number): void {
  if (count <= limits[limit]) return;
  const option = `limits.${limit}`;
  const message = `The table has more than ${limits[limit]} ${UNITS[limit]}. Raise \`${option}\`, or use less of it.`;
  throw new TabsightError("LIMIT_EXCEEDED", message, { option });
}
