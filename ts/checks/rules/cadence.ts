import { recountGaps } from "../../detect/time/recount-gaps.js";
import { showList } from "../../detect/wording.js";
import { findTime } from "../../frame/time/find-time.js";
import { isTime, periodName } from "../../frame/time/step.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { CannotRun, type CheckedTable } from "../checked-table.js";
import type { CadenceRule } from "../checks.js";
import { inColumn, type RuleKind } from "./outcome.js";

async function timesOf({ time, step }: CadenceRule, table: CheckedTable): Promise<ColumnIndex> {
  const columns = await table.columns(time);
  const [{ usable }] = columns;
  if (step.unit === "number" && time.length === 1 && !isTime(usable)) return table.numbers(time[0]);
  if (time.length === 1 && (isTime(usable) || usable.present === 0) && step.unit !== "number") return usable;
  const { sampleRows, runner } = table;
  const { time: axis } = await findTime({ columns, hints: { time }, sampleRows, runner });
  if (axis?.columns.length === time.length && isTime(axis.index) && step.unit !== "number") return axis.index;
  throw new CannotRun(`${showList(time)} cannot be counted in ${periodName(step)}s.`);
}

/** A failure is an absent period, and its place is the row with which the series resumes. */
export const cadence: RuleKind<CadenceRule> = {
  describe: ({ time, step, entity = [] }) =>
    `${showList(time)} ${time.length > 1 ? "skip" : "skips"} no ${periodName(step)}${entity.length > 0 ? ` within ${showList(entity)}` : ""}`,

  async count(rule, table) {
    const { step, byCalendarDay } = rule;
    const [time, entities] = await Promise.all([timesOf(rule, table), table.columns(rule.entity ?? [])]);
    if (time.present === 0) return inColumn(rule.time[0], 0, { count: 0, rows: [] });
    const entity = entities.map(({ usable }) => usable);
    const { absent, present, rows } = await recountGaps({ time, step, entity, byCalendarDay }, table.runner);
    return inColumn(rule.time[0], absent + present, { count: absent, rows: rows.subarray(0, table.limit) });
  },
};
