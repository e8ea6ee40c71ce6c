import { showList } from "../../detect/wording.js";
import type { ColumnsRule } from "../checks.js";
import type { RuleKind } from "./outcome.js";

export const columns: RuleKind<ColumnsRule> = {
  describe({ required, extra = true }) {
    const others = extra === true ? "" : `, and no others${extra && extra.length > 0 ? ` but ${showList(extra)}` : ""}`;
    return `The table has ${required.length > 0 ? showList(required) : "any columns"}${others}`;
  },

  async count({ required, extra = true }, { names }) {
    const [present, allowed] = [new Set(names), new Set([...required, ...(extra === true ? names : extra || [])])];
    const faults = [...required.filter((name) => !present.has(name)), ...names.filter((name) => !allowed.has(name))];
    const tested = new Set([...required, ...names]).size;
    return { tested, failures: faults.length, places: faults.map((column) => ({ row: null, column })) };
  },
};
