import { defineDetector, notApplicable } from "../detector.js";
import { firstExamples } from "../evidence.js";
import { countOf, rowsOutOf, showCount } from "../wording.js";

/** `rows` is the table's row count, and `exceptions` is `short` plus `long`. */
export interface MalformedRowsEvidence {
  /** As many as the header has. */
  expectedFields: number;
  /** Rows with fewer fields. */
  short: number;
  /** Rows with more. */
  long: number;
  /** The first few, each with its line in the file, from 1. */
  examples: { row: number; line: number; fields: number }[];
}

export const malformedRows = defineDetector<"malformed-rows", MalformedRowsEvidence>({
  id: "malformed-rows",
  summary: "The file's rows have too few or too many fields.",
  budget: "quick",
  run({ frame: { notes, source, rowCount } }) {
    if (!notes.malformedRows) {
      return source.format === "csv" ? { findings: [] } : notApplicable("the source is not delimited text");
    }
    const { expectedFields, short, long, examples } = notes.malformedRows;
    const exampleRows = firstExamples(examples.map(({ row }) => row));
    const evidence = { rows: rowCount, exceptions: short + long, exampleRows, expectedFields, short, long, examples };
    // Extra fields may have shifted cells into the wrong columns. Short rows have often just dropped their empty ones.
    return { findings: [{ columns: [], severity: "problem", score: long > 0 ? 96 : 90, basis: "exact", evidence }] };
  },
  claim({ evidence: { expectedFields, short, long, rows, exceptions } }) {
    const which = rowsOutOf(exceptions, rows).replace(/^a/, "A");
    const start = `${which} ${exceptions === 1 ? "has" : "have"}`;
    const expected = `the expected ${countOf(expectedFields, "field")}`;
    if (long === 0) return `${start} fewer than ${expected}; the absent cells are read as missing.`;
    if (short === 0) return `${start} more than ${expected}, so cells may be under the wrong names.`;
    return `${which} do not have ${expected}: ${showCount(short)} with fewer and ${showCount(long)} with more.`;
  },
  rows: async ({ frame }) => frame.notes.malformedRows?.rows ?? [],
  exceptions: async ({ frame }) => frame.notes.malformedRows?.rows ?? [],
});
