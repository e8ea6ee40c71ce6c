import type { Tally } from "../../detect/structure/recount/tally.js";
import type { RowSelection } from "../../index/select-rows.js";
import type { CheckedTable } from "../checked-table.js";
import type { CheckRule } from "../checks.js";

export interface Outcome {
  tested: number;
  failures: number;
  /** The first failures. One with no row is a whole column. */
  places: { row: number | null; column: string }[];
}

/** All that there is to a kind of rule. */
export interface RuleKind<Rule extends CheckRule> {
  /** What it asks, as a statement with no full stop. */
  describe(rule: Rule): string;
  count(rule: Rule, table: CheckedTable): Promise<Outcome>;
}

export const inColumn = (
  column: string,
  tested: number,
  { count, rows }: RowSelection | { count: number; rows: number[] },
): Outcome => ({
  tested,
  failures: count,
  places: Array.from(rows, (row) => ({ row, column })),
});

export const ofTally = (column: string, { rows, exceptions, exceptionRows }: Tally): Outcome =>
  inColumn(column, rows, { count: exceptions, rows: exceptionRows });
