import { cellAt } from "../../column/cell.js";
import { isNumberCol } from "../../column/typed-col.js";
import { showCell, showList } from "../../detect/wording.js";
import { isTime } from "../../frame/time/step.js";
import { selectRows } from "../../index/select-rows.js";
import type { ValuesRule } from "../checks.js";
import { statedNumbers } from "../stated-numbers.js";
import { inColumn, type RuleKind } from "./outcome.js";

const LEVELS_BETWEEN_PAUSES = 4096;

export const values: RuleKind<ValuesRule> = {
  describe: (rule) => `${rule.column} is ${showList(rule.values.map(showCell), 8, "or")}`,

  async count(rule, table) {
    const { usable: index } = await table.column(rule.column);
    const { column } = index;
    const levels = await index.allLevels();
    const texts = new Set(
      rule.values.map((value) => (column.kind === "Bool" ? String(value).toLowerCase() : String(value))),
    );
    const numbers = new Set(rule.values.flatMap((value) => statedNumbers(value, column)));
    // Numbers rule most levels out at once. Only the digits tell the largest integers apart.
    const isAllowed = (level: number): boolean => {
      const value = levels.values[level];
      if (isNumberCol(column) && column.kind !== "Bool") {
        if (!numbers.has(value)) return false;
        if (isTime(index) || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return true;
      }
      return texts.has(String(cellAt(column, levels.firstRows[level])));
    };
    const codes = [0];
    for (let level = 0; level < levels.firstRows.length; level++) {
      if (isAllowed(level)) codes.push(level + 1);
      if (level % LEVELS_BETWEEN_PAUSES === 0) await table.runner.pause();
    }
    return inColumn(
      rule.column,
      index.present,
      await selectRows([{ index, codes, not: true }], table.runner, table.limit),
    );
  },
};
