import { isoDatetime } from "../../column/iso-time.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { isMissing } from "./encode-values.js";

/** Deeper than any real record, and shallow enough for the stack. A value that holds itself ends here too. */
const MOST_DEPTH = 128;

export const scalarText = (value: unknown): string =>
  value instanceof Date ? isoDatetime(BigInt(value.getTime()) * 1_000_000n, true) : String(value);

/** JSON text that is the same for equal values: keys are sorted, and big integers keep their digits. */
export function canonicalJson(value: unknown, column: string, depth = 0): string {
  if (depth > MOST_DEPTH) {
    const message = `A value in column ${JSON.stringify(column)} holds itself, or is nested more than ${MOST_DEPTH} deep. Flatten it, or leave the column out.`;
    throw new TabsightError("LIMIT_EXCEEDED", message);
  }
  if (isMissing(value) || Number.isNaN(value)) return "null";
  if (typeof value === "bigint" || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (typeof value !== "object" || value instanceof Date) return JSON.stringify(scalarText(value));
  const inner = (item: unknown): string => canonicalJson(item, column, depth + 1);
  const object = value as { toJSON?: () => unknown };
  if (value instanceof Map) return members([...value], inner);
  if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set) {
    return `[${Array.from(value as Iterable<unknown>, inner).join(",")}]`;
  }
  if (value instanceof ArrayBuffer) return inner(new Uint8Array(value));
  if (value instanceof RegExp) return inner(String(value));
  return typeof object.toJSON === "function" ? inner(object.toJSON()) : members(Object.entries(object), inner);
}

function members(entries: [unknown, unknown][], toJson: (value: unknown) => string): string {
  const present = entries.filter(([, item]) => item !== undefined);
  const keyOf = (key: unknown): string => JSON.stringify(typeof key === "string" ? key : toJson(key));
  const pairs = present.map(([key, item]) => `${keyOf(key)}:${toJson(item)}`);
  return `{${pairs.sort().join(",")}}`;
}
