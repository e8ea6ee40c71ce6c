import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { profile, type Report } from "../../ts/index.js";
import { describe } from "./measures/stated.js";
import type { Plan } from "./plan.js";
import { recount } from "./recount/recount.js";
import { csvOf, type PlainTable, withoutEmptyRows } from "./tables/table.js";
import type { Tally } from "./tally.js";

export interface Run {
  plan: Plan;
  tally: Tally;
}

export function recountAll(tally: Tally, label: string, table: PlainTable, report: Report, fileText?: string): void {
  for (const finding of report.findings.filter(({ basis, kind }) => basis === "exact" && tally.concerns([kind]))) {
    const differences = recount(finding, table, report, fileText);
    const kinds = [finding.kind];
    tally.check("recountable", label, kinds, differences ? undefined : describe(finding));
    if (!differences) continue;
    const failure = differences.length > 0 ? `${differences.join("; ")}: ${describe(finding)}` : undefined;
    tally.check("recount", label, kinds, failure);
  }
}

/** Profiles a table as the CSV file that a user would bring, and recounts its exact claims if the plan asks. */
export async function examine(
  { plan, tally }: Run,
  label: string,
  table: PlainTable,
  target?: string,
): Promise<Report> {
  const file = csvOf(table);
  if (plan.saveTo) {
    await mkdir(plan.saveTo, { recursive: true });
    await writeFile(join(plan.saveTo, `${label.replace(/\W+/g, "-")}.csv`), await file.text());
  }
  const report = await profile(file, { target });
  if (plan.measures.includes("recount")) recountAll(tally, label, withoutEmptyRows(table), report);
  return report;
}
