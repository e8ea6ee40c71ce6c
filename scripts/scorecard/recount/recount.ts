import type { AnyFinding, Report } from "../../../ts/index.js";
import type { PlainTable } from "../tables/table.js";

type Recount = (finding: AnyFinding, table: PlainTable, report: Report) => string[];

const RECOUNTS = new Map<string, Recount>();

/** How a finding's evidence differs from a naive count, or undefined if there is no way to count it. */
export const recount = (finding: AnyFinding, table: PlainTable, report: Report): string[] | undefined =>
  RECOUNTS.get(finding.kind)?.(finding, table, report);
