import { type Rules, wholeNumberIn } from "../errors/option-rules.js";
import { clippedCell } from "../report/column-card.js";
import { lineOfRow } from "../report/lines.js";
import { plainJson } from "../report/plain-json.js";
import { MOST_EXAMPLE_LETTERS } from "../report/word-findings.js";
import { partOf, runCall } from "../table/call.js";
import type { Source } from "../table/load-table.js";
import { SOURCE_RULES } from "../table/source-options.js";
import { assertChecks } from "./assert-checks.js";
import type { CheckOptions } from "./check.js";
import { CannotRun, CheckedTable } from "./checked-table.js";
import { CHECKS_VERSION, type CheckReport, type CheckRule, type FailingCell, type RuleResult } from "./checks.js";
import { readForChecks } from "./read-for-checks.js";
import { cadence } from "./rules/cadence.js";
import { columns } from "./rules/columns.js";
import { complete } from "./rules/complete.js";
import { dependency } from "./rules/dependency.js";
import { identity } from "./rules/identity.js";
import { key } from "./rules/key.js";
import { ordering } from "./rules/ordering.js";
import type { Outcome, RuleKind } from "./rules/outcome.js";
import { pattern } from "./rules/pattern.js";
import { range } from "./rules/range.js";
import { type } from "./rules/type.js";
import { values } from "./rules/values.js";

const KINDS: { [Kind in CheckRule["kind"]]: RuleKind<Extract<CheckRule, { kind: Kind }>> } = {
  columns,
  type,
  complete,
  range,
  pattern,
  values,
  key,
  dependency,
  identity,
  ordering,
  cadence,
};

const DEFAULT_EXAMPLES = 10;
/** As many as the parsers keep. */
const MOST_EXAMPLES = 500;
const READ_UNTIL = 0.6;

const RULES: Rules<CheckOptions> = { ...SOURCE_RULES, examples: wholeNumberIn(0, MOST_EXAMPLES) };

function failingCell({ row, column }: Outcome["places"][number], { data, names }: CheckedTable): FailingCell {
  if (row === null) return { row, column, value: null };
  const value = clippedCell(data.columns[names.indexOf(column)].typed, row, MOST_EXAMPLE_LETTERS);
  return { row, column, value, ...(data.lineMap && { line: lineOfRow(data.lineMap, row) }) };
}

async function resultOf(rule: CheckRule, table: CheckedTable): Promise<RuleResult> {
  const kind = KINDS[rule.kind] as RuleKind<CheckRule>;
  const stated = { rule, description: kind.describe(rule) };
  try {
    const { tested, failures, places } = await kind.count(rule, table);
    const passed = failures === 0 || failures / tested <= (rule.tolerance ?? 0);
    const examples = places.slice(0, table.limit).map((place) => failingCell(place, table));
    return { ...stated, passed, tested, failures, examples };
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { ...stated, passed: false, tested: 0, failures: 0, examples: [], reason: error.message };
  }
}

const isFatal = ({ passed, reason, rule }: RuleResult): boolean =>
  !passed && (reason !== undefined || (rule.severity ?? "problem") === "problem");

export const runChecks = (source: Source, document: unknown, options: CheckOptions): Promise<CheckReport> =>
  runCall(options, RULES, async (call) => {
    assertChecks(document);
    const checks = plainJson(document);
    const data = await readForChecks(source, checks, partOf(call, 0, READ_UNTIL));
    const table = new CheckedTable(data, checks, call.runner, options.examples ?? DEFAULT_EXAMPLES);
    const { progress } = partOf(call, READ_UNTIL, 1);
    let done = 0;
    const results = await Promise.all(
      checks.rules.map(async (rule) => {
        const result = await resultOf(rule, table);
        progress({ stage: "detect", fraction: ++done / checks.rules.length, pass: rule.kind });
        return result;
      }),
    );
    return { schemaVersion: CHECKS_VERSION, passed: !results.some(isFatal), rowCount: data.rowCount, results };
  });
