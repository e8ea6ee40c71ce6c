import type { Draft, PassResult } from "../detector.js";
import type { Coverage } from "../finding.js";

/** Caps ranked findings, and records in the coverage what the cap left out. */
export function firstFindings<Details>(
  ranked: Draft<Details>[],
  most: number,
  coverage: Omit<Coverage, "pass"> = { status: "exact" },
): PassResult<Details> {
  if (ranked.length <= most) return { findings: ranked, coverage };
  const counts = { ...coverage.counts, findingsLeftOut: ranked.length - most };
  return { findings: ranked.slice(0, most), coverage: { ...coverage, status: "capped", counts } };
}
