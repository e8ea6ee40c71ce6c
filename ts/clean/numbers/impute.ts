import { cellAt } from "../../column/cell.js";
import { columnType, isNumberCol, type NumberCol } from "../../column/typed-col.js";
import { selectRows, whereMissing } from "../../index/select-rows.js";
import type { ImputeAction, SkipReason } from "../audit/audit.js";
import type { ImputeMethod } from "../clean-options.js";
import { countMissing } from "../rows/gaps.js";
import { mapColumns, type Outcome, type Work, type WorkColumn, withValues } from "../work.js";
import { asFloats, centreOf, modeOf } from "./fill.js";
import { indexWithoutPlaceholders } from "./placeholders.js";
import { examplesAt, replaceCells } from "./replace-cells.js";

async function imputeColumn(column: WorkColumn, asked: ImputeMethod, work: Work): Promise<Outcome | undefined> {
  const { name, typed } = column;
  if ((await countMissing(typed, work.runner)) === 0) return undefined;
  const skipped = (reason: SkipReason): Outcome => ({
    actions: [{ step: "impute", column: name, count: 0, reason, type: columnType(typed) }],
  });
  const method = asked !== "auto" ? asked : typed.kind === "I64" || typed.kind === "F64" ? "median" : "mode";
  if (typed.kind === "Other" || (method !== "mode" && !isNumberCol(typed))) return skipped("wrong-type");
  const [whole, usable] = await Promise.all([work.indexOf(typed), indexWithoutPlaceholders(column, work)]);
  if (method === "mode" ? usable.present === 0 : !usable.numbers) return skipped("no-values");

  const { by, ...remarks } = await (method === "mode"
    ? modeOf(usable, work)
    : centreOf(column, usable, method === "median", work));
  const { rows, count } = await selectRows([whereMissing(whole)], work.runner);
  const widened = remarks.widenedTo ? withValues(column, asFloats(typed as NumberCol)) : column;
  const filled = await replaceCells(widened, [{ rows, by }], work);
  const examples = examplesAt([rows], typed, filled.typed, work);
  const value = cellAt(filled.typed, rows[0]);
  const action: ImputeAction = { step: "impute", column: name, count, method, value, ...remarks, examples };
  return { column: filled, actions: [action] };
}

export const impute = (work: Work): Promise<Work> =>
  mapColumns(work, async (column) => column.impute && imputeColumn(column, column.impute, work));
