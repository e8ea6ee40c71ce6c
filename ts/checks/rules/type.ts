import { type ColumnType, columnType } from "../../column/typed-col.js";
import { countFractions } from "../../detect/structure/recount/count-orderings.js";
import { selectRows, wherePresent } from "../../index/select-rows.js";
import type { ReaderNotes } from "../../read/raw-table.js";
import { CannotRun } from "../checked-table.js";
import type { TypeRule } from "../checks.js";
import { inColumn, type RuleKind } from "./outcome.js";

const NUMBERS: ColumnType[] = ["integer", "float", "decimal"];
const TIMES: ColumnType[] = ["date", "datetime"];

/** What each type is called, and the types of column that can hold it. */
const TYPES: Record<TypeRule["type"], [string, ColumnType[]]> = {
  integer: ["whole numbers", NUMBERS],
  float: ["numbers", NUMBERS],
  decimal: ["numbers", NUMBERS],
  string: ["text", ["string"]],
  boolean: ["true or false", ["boolean"]],
  date: ["dates", TIMES],
  datetime: ["times", TIMES],
};

/** Cells that could be read in two ways are not at fault: the document has to choose. */
function assertSettled({ column, type }: TypeRule, { ambiguousDates, ambiguousNumbers }: ReaderNotes): void {
  if (TIMES.includes(type) && ambiguousDates?.includes(column)) {
    throw new CannotRun(
      "No value shows which part of a date comes first. Set read.dayFirst, or read.yearFirst for a year of two digits.",
    );
  }
  if (NUMBERS.includes(type) && ambiguousNumbers?.includes(column)) {
    throw new CannotRun("No value shows whether the point or the comma is the decimal mark. Set read.decimal.");
  }
}

export const type: RuleKind<TypeRule> = {
  describe: (rule) => `${rule.column} holds ${TYPES[rule.type][0]}`,

  async count(rule, table) {
    const { runner, limit } = table;
    assertSettled(rule, table.data.notes);
    const { usable, parsing } = await table.column(rule.column);
    const actual = columnType(usable.column);
    const { failedCount = 0, failedRows = [] } = parsing ?? {};
    const misfits = async () => {
      if (!TYPES[rule.type][1].includes(actual)) return selectRows([wherePresent(usable)], runner, limit);
      if (actual === rule.type || (rule.type !== "integer" && rule.type !== "date")) return { count: 0, rows: [] };
      const { exceptions, exceptionRows } = await countFractions(usable, runner, limit);
      const finite = { index: usable, min: -Number.MAX_VALUE, max: Number.MAX_VALUE };
      const infinite = await selectRows([wherePresent(usable), { ...finite, not: true }], runner, limit);
      return { count: exceptions + infinite.count, rows: [...exceptionRows, ...infinite.rows] };
    };
    const { count, rows } = await misfits();
    const all = [...failedRows, ...rows].sort((a, b) => a - b);
    return inColumn(rule.column, usable.present + failedCount, { count: count + failedCount, rows: all });
  },
};
