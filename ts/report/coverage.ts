import type { Coverage } from "../detect/finding.js";
import type { PassOutcome } from "../detect/run-passes.js";
import type { Frame } from "../frame/frame.js";
import { plainJson } from "./plain-json.js";
import { type Candidate, MOST_FINDINGS } from "./rank-findings.js";

/** An entry for the cards, for columns that were left out, for every pass, and for the ranking. */
export function coverageOf(frame: Frame, passes: readonly PassOutcome[], ranked: readonly Candidate[]): Coverage[] {
  const { rowCount, allColumns } = frame;
  const examined = new Set(frame.columns);
  const leftOut = (pass: string, reason: string, columns: typeof allColumns): Coverage[] =>
    columns.length > 0 ? [{ pass, status: "skipped", reason, columns: columns.map(({ name }) => name) }] : [];
  const found = passes.reduce((count, { findings }) => count + findings.length, 0);
  return plainJson([
    { pass: "cards", status: "exact", counts: { rows: rowCount, columns: allColumns.length } },
    ...leftOut(
      "opaque-columns",
      "nested and binary values are counted and compared, but not looked into",
      allColumns.filter(({ type }) => type === "other"),
    ),
    ...leftOut(
      "excluded-columns",
      "excluded by a hint",
      allColumns.filter((column) => !examined.has(column)),
    ),
    ...passes.map((outcome) => passCoverage(outcome, ranked)),
    {
      pass: "ranking",
      ...(found > ranked.length
        ? { status: "capped", reason: `a report holds ${MOST_FINDINGS} findings` }
        : { status: "exact" }),
      counts: { found, reported: ranked.length },
    },
  ]);
}

function passCoverage({ detector, findings, coverage }: PassOutcome, ranked: readonly Candidate[]): Coverage {
  const entry: Coverage = { pass: detector.id, status: "exact", ...coverage };
  const findingsUnranked = findings.length - ranked.filter((candidate) => candidate.detector === detector).length;
  return findingsUnranked > 0 ? { ...entry, counts: { ...entry.counts, findingsUnranked } } : entry;
}
