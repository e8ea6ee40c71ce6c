import { laterRows, tiedRows } from "../../detect/structure/recount/tied-rows.js";
import { showList } from "../../detect/wording.js";
import { selectRows, wherePresent } from "../../index/select-rows.js";
import type { KeyRule } from "../checks.js";
import type { RuleKind } from "./outcome.js";

export const key: RuleKind<KeyRule> = {
  describe: ({ columns }) => `${showList(columns)} ${columns.length > 1 ? "together identify" : "identifies"} a row`,

  async count({ columns }, table) {
    const { runner, limit, data } = table;
    const indexes = (await table.columns(columns)).map(({ raw }) => raw);
    const ties = await tiedRows(indexes, runner, { complete: true });
    const incomplete = indexes.filter(({ missing }) => missing > 0).map(wherePresent);
    const tested = incomplete.length > 0 ? (await selectRows(incomplete, runner, 0)).count : data.rowCount;
    const places = Array.from(laterRows(ties).subarray(0, limit), (row) => ({ row, column: columns[0] }));
    return { tested, failures: ties.repeats, places };
  },
};
