import { showList } from "../../detect/wording.js";
import type { ColumnsRule } from "../checks.js";
import type { RuleKind } from "./outcome.js";

export const columns: RuleKind<ColumnsRule> = {
  describe({ required, extra = true }) {
    const others = extra === true ? "" : `, and no others${extra && extra.length > 0 ? ` but ${showList(extra)}` : ""}`;
    return `The table has ${required.length > 0 ? showList(required) : "any columns"}${others}`;
  },

  async count({ required, extra = true }, { names }) {
    const present = new Set(names);
    const allowed = new Set([...required, ...(extra === true ? names : extra || [])]);
    const all = [...new Set([...required, ...names])];
    const faults = all.filter((name) => !present.has(name) || !allowed.has(name));
    return { tested: all.length, failures: faults.length, places: faults.map((column) => ({ row: null, column })) };
  },
};
