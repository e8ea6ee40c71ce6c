import { formulaText } from "../../detect/structure/identities/formula-text.js";
import { DOUBLE_ERROR } from "../../detect/structure/identities/precision.js";
import { countIdentities, type Identity, type Term } from "../../detect/structure/recount/count-identities.js";
import type { IdentityRule, RuleTerm } from "../checks.js";
import { ofTally, type RuleKind } from "./outcome.js";

/** The computed one is last. */
export function columnsOfIdentity({ column, terms, divisor = [] }: IdentityRule): string[] {
  const inputs = new Set([...terms, ...divisor].flatMap(({ factors = [] }) => factors));
  return [...[...inputs].filter((name) => name !== column), column];
}

/** The rule's columns, and its formula over their positions. */
function numbered(rule: IdentityRule): { names: string[]; formula: Identity } {
  const { terms, divisor = [], within = 0, withinShare = DOUBLE_ERROR } = rule;
  const names = columnsOfIdentity(rule);
  const termOf = ({ weight = 1, factors = [], previous }: RuleTerm): Term => ({
    weight,
    factors: factors.map((name) => names.indexOf(name)),
    previous,
  });
  const limits = { tolerance: within, relativeTolerance: withinShare };
  return {
    names,
    formula: { target: names.length - 1, terms: terms.map(termOf), divisor: divisor.map(termOf), ...limits },
  };
}

export const identity: RuleKind<IdentityRule> = {
  describe(rule) {
    const { names, formula } = numbered(rule);
    return formulaText(formula, names) + (rule.within ? ` to within ${rule.within}` : "");
  },

  async count(rule, table) {
    const { names, formula } = numbered(rule);
    const indexes = await Promise.all(names.map((name) => table.numbers(name)));
    const [tally] = await countIdentities(indexes, [formula], table.runner, { limit: table.limit });
    return ofTally(rule.column, tally);
  },
};
