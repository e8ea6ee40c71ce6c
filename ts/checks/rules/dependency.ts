import { countDependencies } from "../../detect/structure/recount/count-dependencies.js";
import { showList } from "../../detect/wording.js";
import type { DependencyRule } from "../checks.js";
import { ofTally, type RuleKind } from "./outcome.js";

export const dependency: RuleKind<DependencyRule> = {
  describe: ({ determinants, column }) =>
    `${showList(determinants)} ${determinants.length > 1 ? "together fix" : "fixes"} ${column}`,

  async count({ determinants, column }, table) {
    const [dependent, ...inputs] = (await table.columns([column, ...determinants])).map(({ usable }) => usable);
    const [{ tally }] = await countDependencies(inputs, [dependent], table.runner, { limit: table.limit });
    return ofTally(column, tally);
  },
};
