import type { AnyFinding, Report } from "../../../ts/index.js";
import type { Flaw } from "../tally.js";
import { describe } from "./stated.js";

/** A column of noise truly ends these: no two rows are alike any more. */
const ABOUT_WHOLE_ROWS = ["duplicate-rows", "near-duplicate-rows"];

/** A fact is a kind and a set of columns. */
function factsOf({ findings }: Report, rename: (name: string) => string): Map<string, AnyFinding> {
  const renamed = findings
    .filter(({ kind }) => !ABOUT_WHOLE_ROWS.includes(kind))
    .map((finding) => ({ ...finding, columns: finding.columns.map(rename) }));
  return new Map(renamed.map((finding) => [JSON.stringify([finding.kind, finding.columns.toSorted()]), finding]));
}

/** The facts that one report has and the other lacks. `oldNames` maps the second's column names to the first's. */
export function changedFacts(before: Report, after: Report, oldNames: Map<string, string>): Flaw[] {
  const [old, current] = [factsOf(before, String), factsOf(after, (name) => oldNames.get(name) ?? name)];
  const onlyIn = (facts: typeof old, others: typeof old, verb: string): Flaw[] =>
    [...facts]
      .filter(([key]) => !others.has(key))
      .map(([, finding]) => ({ kinds: [finding.kind], text: `${verb} ${describe(finding)}` }));
  return [...onlyIn(old, current, "lost"), ...onlyIn(current, old, "gained")];
}
