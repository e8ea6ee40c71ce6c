import { cellAt } from "../../column/cell.js";
import { withDeclaredMissing } from "../../extract/declared-missing.js";
import { selectRows, whereMissing, wherePresent } from "../../index/select-rows.js";
import type { MissingAction, NulledValue } from "../audit/audit.js";
import { examplesOf } from "../audit/cell-records.js";
import { type Outcome, type Work, type WorkColumn, withValues } from "../work.js";

export function missingActions({ name }: WorkColumn, originals: NulledValue[]): MissingAction[] {
  if (originals.length === 0) return [];
  const count = originals.reduce((sum, { rows }) => sum + rows.length, 0);
  const examples = examplesOf(originals.map(({ value, rows }) => ({ row: rows[0], before: value, after: null })));
  return [{ step: "missingValues", column: name, count, examples, originals }];
}

/** Makes null the numbers and dates that the user's spellings name, in a column that its source had typed. */
export async function nullTypedValues(column: WorkColumn, { runner, indexOf }: Work): Promise<Outcome | undefined> {
  const originals: NulledValue[] = [];
  let { typed } = column;
  for (const spelling of column.spellings ?? []) {
    const without = await withDeclaredMissing(typed, [spelling], runner);
    if (without === typed) continue;
    const [before, after] = await Promise.all([typed, without].map(indexOf));
    const { rows } = await selectRows([wherePresent(before), whereMissing(after)], runner);
    if (rows.length === 0) continue;
    originals.push({ value: cellAt(typed, rows[0]), rows: Array.from(rows) });
    typed = without;
  }
  if (originals.length === 0) return undefined;
  return { column: withValues(column, typed), actions: missingActions(column, originals) };
}
