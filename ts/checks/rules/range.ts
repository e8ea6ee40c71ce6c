import { MICROSECONDS_PER_DAY } from "../../column/iso-time.js";
import { labelOf } from "../../detect/wording.js";
import { isTime } from "../../frame/time/step.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { selectRows, wherePresent } from "../../index/select-rows.js";
import { CannotRun } from "../checked-table.js";
import type { RangeRule } from "../checks.js";
import { statedNumbers } from "../stated-numbers.js";
import { inColumn, type RuleKind } from "./outcome.js";

function boundsOf(bound: number | string, index: ColumnIndex, name: string): number[] {
  const values = statedNumbers(bound, index.column);
  if (values.length > 0) return values;
  throw new CannotRun(
    `${JSON.stringify(bound)} is not ${isTime(index) ? "an ISO 8601 time" : "a number"}, as ${name} is.`,
  );
}

export const range: RuleKind<RangeRule> = {
  describe({ column, min, max }) {
    if (min !== undefined && max !== undefined) return `${column} is from ${labelOf(min)} to ${labelOf(max)}`;
    return `${column} is at ${min === undefined ? "most" : "least"} ${labelOf(min ?? max ?? null)}`;
  },

  async count(rule, table) {
    const index = await table.numbers(rule.column);
    if (index.present === 0) return inColumn(rule.column, 0, { count: 0, rows: [] });
    const min = rule.min === undefined ? -Infinity : Math.min(...boundsOf(rule.min, index, rule.column));
    // A date as the upper bound of times takes in the whole of its day.
    const restOfDay =
      index.column.kind === "Datetime" && !String(rule.max).includes(":") ? MICROSECONDS_PER_DAY - 1 : 0;
    const max = rule.max === undefined ? Infinity : Math.max(...boundsOf(rule.max, index, rule.column)) + restOfDay;
    const outside = await selectRows([wherePresent(index), { index, min, max, not: true }], table.runner, table.limit);
    return inColumn(rule.column, index.present, outside);
  },
};
