import { chunked } from "../../column/chunked.js";
import type { NumberCol, StrCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import type { Runner } from "../../pool/runner.js";
import type { NulledValue } from "../audit/audit.js";
import { firstOfEach, inColumn, originalsOf } from "../audit/cell-records.js";
import { cast, listFailures, type Note, type Reading } from "../kernels.js";

/** How the kernel stores values, from the narrowest. A decimal's form is its number of places. */
export const Form = { Unsigned: 1, Float: 2, Days: 0, Microseconds: 1 } as const;

/** A whole column under one reading. */
export interface Attempt {
  reading: Reading;
  /** Null where the text did not parse. */
  typed: NumberCol;
  parsed: number;
  failed: number;
  firstFailed?: number;
  /** Numbers with a fraction. */
  marked: number;
  /** Whole numbers with a plus sign. */
  plusSigns: number;
  /** The first row that showed each. */
  notes: Map<Note, number>;
  /** Currencies or zones, in order of their first rows. A time with no zone has the name "". */
  units: { name: string; row: number }[];
  /** What the cells that failed hold. */
  originals(): Promise<NulledValue[]>;
}

function typeOf({ target }: Reading, form: number, zoned: boolean) {
  if (target === "boolean") return { kind: "Bool" } as const;
  if (target === "decimal") return { kind: "I64", scale: form } as const;
  if (target !== "moment") {
    return form === Form.Float
      ? ({ kind: "F64" } as const)
      : ({ kind: "I64", unsigned: form === Form.Unsigned } as const);
  }
  if (form === Form.Days) return { kind: "Date" } as const;
  return { kind: "Datetime", scale: form === Form.Microseconds ? 0 : 3, zoned } as const;
}

export async function attemptCast(text: StrCol, reading: Reading, leastForm: number, runner: Runner): Promise<Attempt> {
  const { chunks, starts } = text;
  const drafts = await Promise.all(chunks.map((chunk) => runner.run(cast, { chunk, reading, form: leastForm })));
  const form = drafts.reduce((widest, draft) => Math.max(widest, draft.form), leastForm);
  const parts = await Promise.all(
    drafts.map((draft, at) => (draft.form === form ? draft : runner.run(cast, { chunk: chunks[at], reading, form }))),
  );
  const notes = firstOfEach(inColumn(parts, starts, "notes"), "note");
  const units = firstOfEach(inColumn(parts, starts, "units"), "name");
  const failing = parts.findIndex(({ failed }) => failed.length > 0);
  const isZoned = units.some(({ name }) => name !== "");
  return {
    reading,
    typed: { ...typeOf(reading, form, isZoned), storage: "owned", ...chunked(parts.map(({ numbers }) => numbers)) },
    parsed: sumOf(parts.map(({ parsed }) => parsed)),
    failed: sumOf(parts.map(({ failed }) => failed.length)),
    firstFailed: failing < 0 ? undefined : starts[failing] + parts[failing].failed[0],
    marked: sumOf(parts.map(({ marked }) => marked)),
    plusSigns: sumOf(parts.map(({ plusSigns }) => plusSigns)),
    notes: new Map(notes.map(({ note, row }) => [note, row])),
    units,
    async originals() {
      const failures = failing < 0 ? [] : chunks.map((chunk) => runner.run(listFailures, { chunk, reading, form }));
      return originalsOf(await Promise.all(failures), starts);
    },
  };
}
