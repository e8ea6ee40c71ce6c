import type { CheckRule } from "../checks.js";
import { cadence } from "./cadence.js";
import { columns } from "./columns.js";
import { complete } from "./complete.js";
import { dependency } from "./dependency.js";
import { columnsOfIdentity, identity } from "./identity.js";
import { key } from "./key.js";
import { ordering } from "./ordering.js";
import type { RuleKind } from "./outcome.js";
import { pattern } from "./pattern.js";
import { range } from "./range.js";
import { rows } from "./rows.js";
import { type } from "./type.js";
import { values } from "./values.js";

const KINDS: { [Kind in CheckRule["kind"]]: RuleKind<Extract<CheckRule, { kind: Kind }>> } = {
  columns,
  rows,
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

export const kindOf = ({ kind }: CheckRule): RuleKind<CheckRule> => KINDS[kind] as RuleKind<CheckRule>;

export const describeRule = (rule: CheckRule): string => kindOf(rule).describe(rule);

export function columnsOfRule(rule: CheckRule): string[] {
  switch (rule.kind) {
    case "columns":
      return rule.required;
    case "rows":
      return [];
    case "key":
      return rule.columns;
    case "dependency":
      return [...rule.determinants, rule.column];
    case "identity":
      return columnsOfIdentity(rule);
    case "ordering":
      return [rule.low, rule.high];
    case "cadence":
      return [...(rule.entity ?? []), ...rule.time];
    default:
      return [rule.column];
  }
}
