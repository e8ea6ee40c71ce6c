import { countOrderings } from "../../detect/structure/recount/count-orderings.js";
import { isTime } from "../../frame/time/step.js";
import { CannotRun } from "../checked-table.js";
import type { OrderingRule } from "../checks.js";
import { ofTally, type RuleKind } from "./outcome.js";

export const ordering: RuleKind<OrderingRule> = {
  describe: ({ low, high }) => `${low} ≤ ${high}`,

  async count(rule, table) {
    const [low, high] = await Promise.all([table.numbers(rule.low), table.numbers(rule.high)]);
    if (low.present > 0 && high.present > 0 && isTime(low) !== isTime(high)) {
      throw new CannotRun(`Only one of ${rule.low} and ${rule.high} holds times.`);
    }
    const [{ tally }] = await countOrderings([[low, high]], table.runner, { limit: table.limit });
    return ofTally(rule.low, tally);
  },
};
