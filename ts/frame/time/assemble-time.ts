import type { Codes, NumberChunk } from "../../column/chunk.js";
import { chunked } from "../../column/chunked.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { indexColumn } from "../../index/index-column.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { firstDayOf } from "./calendar.js";
import { UNIT_SECONDS } from "./step.js";
import { type Moment, momentsOf, type TimePart } from "./time-parts.js";

interface KernelPart {
  codes: Codes;
  months: Float64Array;
  days: Float64Array;
  seconds: Float64Array;
}

const assemble = defineKernel<{ parts: KernelPart[]; monthStarts: Float64Array; unit: number }, NumberChunk>(
  "assemble_time",
);

/** A part with its months counted from its earliest, and that month and its latest. */
async function kernelPart(part: TimePart): Promise<KernelPart & { first: number; last: number }> {
  const { usable } = part.column;
  const moments = [undefined, ...momentsOf(part, await usable.allLevels())];
  const listed = (field: keyof Moment): Float64Array =>
    Float64Array.from(moments, (moment) => (moment ? (moment[field] ?? 0) : Number.NaN));
  const months = listed("months");
  const sorted = months.filter(Number.isFinite).sort();
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const codes = await usable.codes();
  return {
    codes,
    months: months.map((month) => month - first),
    days: listed("days"),
    seconds: listed("seconds"),
    first,
    last,
  };
}

/** Indexes the date or datetime that the parts spell together. A row whose parts make no time is missing. */
export async function assembleTime(
  timeParts: readonly TimePart[],
  sampleRows: Uint32Array,
  runner: Runner,
): Promise<ColumnIndex> {
  const parts = await Promise.all(timeParts.map(kernelPart));
  const total = (end: "first" | "last"): number => parts.reduce((sum, part) => sum + part[end], 0);
  const first = total("first");
  const monthStarts = Float64Array.from({ length: total("last") - first + 2 }, (_, month) => firstDayOf(first + month));
  const hasClock = timeParts.some(({ spelling }) => spelling.after === "day");
  const chunk = await runner.run(assemble, { parts, monthStarts, unit: hasClock ? 1 : UNIT_SECONDS.day });
  const values = { storage: "owned", ...chunked([chunk]) } as const;
  return indexColumn(
    hasClock ? { kind: "Datetime", scale: -6, zoned: false, ...values } : { kind: "Date", ...values },
    sampleRows,
    runner,
  );
}
