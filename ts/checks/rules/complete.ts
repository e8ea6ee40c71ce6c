import { selectRows, whereMissing } from "../../index/select-rows.js";
import type { CompleteRule } from "../checks.js";
import { inColumn, type RuleKind } from "./outcome.js";

export const complete: RuleKind<CompleteRule> = {
  describe: ({ column }) => `${column} is not missing`,

  async count({ column }, table) {
    const { raw } = await table.column(column);
    const missing =
      raw.missing > 0 ? await selectRows([whereMissing(raw)], table.runner, table.limit) : { count: 0, rows: [] };
    return inColumn(column, table.data.rowCount, missing);
  },
};
