import { missingNumbers, missingText } from "../../column/chunk.js";
import { chunked } from "../../column/chunked.js";
import type { TypedCol } from "../../column/typed-col.js";
import { DATES, EXACT, FLOATS, firstReading, hasTraits, type Parts, type Plan, Reading, Trait } from "./readings.js";

/** Joins parts that follow one plan. `lengths` has each block's row count. */
export function joinedColumn(parts: Parts, lengths: readonly number[], plan: Plan): TypedCol {
  const reading = firstReading(plan.readings);
  const text = () => chunked(lengths.map((length, block) => parts[block]?.text ?? missingText(length)));
  if (reading === Reading.Text) return { kind: "StrOwned", ...text() };

  const chunks = lengths.map((length, block) => parts[block]?.numbers ?? missingNumbers(length));
  const numbers = { storage: "owned" as const, ...chunked(chunks) };
  if (reading === Reading.Empty) return { kind: "Null", ...numbers };
  if (reading === Reading.Boolean) return { kind: "Bool", ...numbers };
  if (reading === Reading.Unsigned) return { kind: "I64", unsigned: true, ...numbers };
  if (reading & EXACT) return { kind: "F64", exact: { scale: plan.scale, ...text() }, ...numbers };
  if (reading & DATES) {
    if (plan.scale === 0) return { kind: "Date", ...numbers };
    return { kind: "Datetime", scale: plan.scale === 1 ? 0 : 3, zoned: hasTraits(parts, Trait.Zoned), ...numbers };
  }
  const isFloat = reading & FLOATS && !plan.isWhole && (plan.isDeclared || hasTraits(parts, Trait.Fractional));
  return { kind: isFloat ? "F64" : "I64", ...numbers };
}
