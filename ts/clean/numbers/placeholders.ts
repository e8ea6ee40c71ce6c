// Values such as -999 go only when the user names them. Those that stay are reported, and enter no statistic.
import { isNumberCol } from "../../column/typed-col.js";
import { findPlaceholders, withMasked } from "../../frame/placeholders/find-placeholders.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { WarningEvidence } from "../audit/audit.js";
import { mapColumns, type Work, type WorkColumn } from "../work.js";

export async function notePlaceholders(work: Work): Promise<Work> {
  const noted = await mapColumns(work, async (column) => {
    if (!isNumberCol(column.typed)) return undefined;
    const placeholders = await findPlaceholders(await work.indexOf(column.typed), work.runner);
    return { column: { ...column, placeholders }, actions: [] };
  });
  const warnings = noted.columns.flatMap(({ name, placeholders = [] }) =>
    placeholders.map(({ value, count }): WarningEvidence => ({ kind: "placeholder", column: name, value, count })),
  );
  return { ...noted, warnings: [...work.warnings, ...warnings] };
}

export const indexWithoutPlaceholders = ({ typed, placeholders = [] }: WorkColumn, work: Work): Promise<ColumnIndex> =>
  work.indexOf(placeholders.length > 0 ? withMasked(typed, placeholders) : typed);
