// The rules that the first table keeps, as `suggestChecks` states them, counted on both tables as `check` does.
import { checkTable } from "../checks/check-table.js";
import { CHECKS_VERSION, type CheckRule, type Checks, type RuleResult, type TypeRule } from "../checks/checks.js";
import { columnsOfRule } from "../checks/rules/kinds.js";
import { suggestChecks } from "../checks/suggest-checks.js";
import { columnType } from "../column/typed-col.js";
import { planPasses } from "../detect/plan-passes.js";
import { type PassOutcome, runPasses } from "../detect/run-passes.js";
import { assembleReport } from "../report/assemble-report.js";
import { plainJson } from "../report/plain-json.js";
import { awaitBoth, type Both, mapBoth, type Side } from "./both.js";
import type { ColumnPair } from "./column-pair.js";
import type { Setting } from "./passes.js";

/** The findings from which rules are suggested. */
const RULE_DETECTORS = ["sentinel", "key", "recoding", "dependency", "identity", "ordering", "gap", "cadence-change"];
/** The other kinds are about one column's values, which are compared as distributions. */
const RULE_KINDS: readonly CheckRule["kind"][] = ["key", "dependency", "identity", "ordering", "cadence"];
const NAME_FIELDS = ["column", "columns", "determinants", "factors", "low", "high", "time", "entity"];

async function suggestedRules({
  contexts: { before: context },
  deadline,
}: Setting): Promise<[CheckRule[], PassOutcome[]]> {
  const inBudget = Array.from(planPasses(context.budget).chosen).filter(({ id }) => RULE_DETECTORS.includes(id));
  const passes = await runPasses(planPasses(context.budget, inBudget), context, { deadline, onPass() {} });
  const report = await assembleReport({ context, passes, duplicateRows: 0, redact: false });
  const rules = suggestChecks(report).rules.filter(({ kind }) => RULE_KINDS.includes(kind));
  // A checks document keeps only the firmest key, lest it fail by chance. Here chance is allowed for.
  const stated = new Set(
    rules.flatMap((rule) => (rule.kind === "key" && rule.columns.length === 1 ? rule.columns : [])),
  );
  for (const { name, role, raw } of context.frame.columns) {
    const isKey = role === "identifier" && raw.distinct === context.frame.rowCount;
    if (isKey && !stated.has(name)) rules.push({ kind: "key", columns: [name] });
  }
  return [rules, passes.filter(({ detector }) => RULE_DETECTORS.includes(detector.id))];
}

/** Makes the rules pass over the placeholders and stray cells of either table. */
function checksFor(side: Side, rules: readonly CheckRule[], pairs: ReadonlyMap<string, ColumnPair>): Checks {
  const nameOf = (name: string): string => pairs.get(name)?.[side].name ?? name;
  const renamed = plainJson(rules, (key, value) => {
    if (!NAME_FIELDS.includes(key)) return value;
    return Array.isArray(value) ? value.map(nameOf) : nameOf(value as string);
  });
  const used = [...new Set(rules.flatMap(columnsOfRule))].map((name) => pairs.get(name) as ColumnPair);
  const types = used
    .map((pair) => pair[side])
    .filter(({ strays }) => strays)
    .map(({ name, usable }) => ({ kind: "type", column: name, type: columnType(usable.column) }) as TypeRule);
  const placeholders = used.map((pair) => ({
    column: pair[side].name,
    values: [...pair.before.placeholders, ...pair.after.placeholders].flatMap(({ value }) => value ?? []),
  }));
  return { schemaVersion: CHECKS_VERSION, placeholders, rules: [...renamed, ...types] };
}

export interface HeldRules {
  results: Both<RuleResult>[];
  /** Rules about a column that the second table lacks. */
  orphaned: number;
  /** How the search for rules went. */
  passes: PassOutcome[];
}

export async function heldRules(setting: Setting): Promise<HeldRules> {
  const [suggested, passes] = await suggestedRules(setting);
  const pairs = new Map(setting.pairs.map((pair) => [pair.before.name, pair]));
  const rules = suggested.filter((rule) => columnsOfRule(rule).every((name) => pairs.has(name)));
  const call = { ...setting.call, progress() {} };
  const counted = await awaitBoth(
    mapBoth(setting.tables, ({ data, frame }, side) =>
      checkTable(data, checksFor(side, rules, pairs), call, { indexes: frame.allColumns.map(({ raw }) => raw) }),
    ),
  );
  const results = rules.map((_, place) => mapBoth(counted, (all) => all[place]));
  return { results, orphaned: suggested.length - rules.length, passes };
}
