import { placeInFile } from "../dataset/file-notes.js";
import type { ColumnIndex } from "../index/column-index.js";
import { clippedCell } from "../report/column-card.js";
import { MOST_EXAMPLE_LETTERS } from "../report/word-findings.js";
import type { Call } from "../table/call.js";
import type { TableData } from "../table/table-data.js";
import { CannotRun, CheckedTable } from "./checked-table.js";
import type { CheckRule, Checks, FailingCell, RuleResult } from "./checks.js";
import { columnsOfRule, describeRule, kindOf } from "./rules/kinds.js";
import type { Outcome } from "./rules/outcome.js";

const DEFAULT_EXAMPLES = 10;

function failingCell({ row, column }: Outcome["places"][number], table: CheckedTable): FailingCell {
  if (row === null) return { row, column, value: null };
  const value = clippedCell(table.typed(column), row, MOST_EXAMPLE_LETTERS);
  return { row, column, value, ...placeInFile(table.data, row) };
}

async function resultOf(rule: CheckRule, table: CheckedTable): Promise<RuleResult> {
  const stated = { rule, description: describeRule(rule), columns: columnsOfRule(rule) };
  try {
    const { tested, failures, places } = await kindOf(rule).count(rule, table);
    const passed = failures === 0 || failures / tested <= (rule.tolerance ?? 0);
    const examples = places.slice(0, table.limit).map((place) => failingCell(place, table));
    return { ...stated, passed, tested, failures, examples };
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { ...stated, passed: false, tested: 0, failures: 0, examples: [], reason: error.message };
  }
}

/** Counts the rules on a table that has been read. Any `indexes` of its columns that exist already are used. */
export function checkTable(
  data: TableData,
  checks: Checks,
  { runner, progress }: Call,
  { examples = DEFAULT_EXAMPLES, indexes = [] }: { examples?: number; indexes?: readonly ColumnIndex[] } = {},
): Promise<RuleResult[]> {
  const table = new CheckedTable(data, checks, runner, examples, indexes);
  let done = 0;
  return Promise.all(
    checks.rules.map(async (rule) => {
      const result = await resultOf(rule, table);
      progress({ stage: "detect", fraction: ++done / checks.rules.length, pass: rule.kind });
      return result;
    }),
  );
}
