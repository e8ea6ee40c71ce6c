import { countOf, showCount } from "../../detect/wording.js";
import type { RowsRule } from "../checks.js";
import type { RuleKind } from "./outcome.js";

/** What is tested is the one table. */
export const rows: RuleKind<RowsRule> = {
  describe({ min, max }) {
    if (min !== undefined && max !== undefined) return `The table has ${showCount(min)} to ${countOf(max, "row")}`;
    return `The table has at ${min === undefined ? "most" : "least"} ${countOf(min ?? max ?? 0, "row")}`;
  },

  async count({ min = 0, max = Infinity }, { data: { rowCount } }) {
    return { tested: 1, failures: Number(rowCount < min || rowCount > max), places: [] };
  },
};
