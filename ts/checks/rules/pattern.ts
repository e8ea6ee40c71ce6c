import { type TextColumn, textColumn } from "../../column/kernel-column.js";
import { isStrCol } from "../../column/typed-col.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { RowSelection } from "../../index/select-rows.js";
import { defineKernel } from "../../pool/kernel.js";
import { CannotRun } from "../checked-table.js";
import type { PatternRule } from "../checks.js";
import { inColumn, type RuleKind } from "./outcome.js";

const countMismatches = defineKernel<{ column: TextColumn; pattern: string; limit: number }, RowSelection>(
  "count_mismatches",
  "pattern",
);

/** A list of some hundreds of alternatives fits. */
const MOST_LETTERS = 10_000;

export const pattern: RuleKind<PatternRule> = {
  describe: (rule) => `${rule.column} matches ${rule.pattern}`,

  async count(rule, table) {
    const { usable, type } = await table.column(rule.column);
    const { column, present } = usable;
    if (rule.pattern.length > MOST_LETTERS) throw new CannotRun(`The pattern is longer than ${MOST_LETTERS} letters.`);
    if (present > 0 && !isStrCol(column)) throw new CannotRun(`${rule.column} is of type ${type}, not text.`);
    const text = isStrCol(column) ? textColumn(column) : { chunks: [], masked: [] };
    const request = { column: text, pattern: rule.pattern, limit: table.limit };
    const mismatches = await table.runner.run(countMismatches, request).catch((error) => {
      const isRefusal = error instanceof TabsightError && error.code === "INVALID_CHECKS";
      throw isRefusal ? new CannotRun(`The pattern cannot be used: ${error.message}.`) : error;
    });
    return inColumn(rule.column, present, mismatches);
  },
};
