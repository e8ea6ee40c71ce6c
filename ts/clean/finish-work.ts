import { columnType } from "../column/typed-col.js";
import { withoutUndefined } from "../errors/without-undefined.js";
import type { TableData } from "../table/table-data.js";
import { type Audit, CLEAN_STEPS, type CleanedColumn } from "./audit/audit.js";
import { warningText } from "./audit/audit-wording.js";
import { countMissing } from "./rows/gaps.js";
import type { Work } from "./work.js";

/** The file's conventions stay with the table, so that cleaning or profiling it reads its text alike. */
function cleanedData({ rowCount, columns, source }: Work): TableData {
  const { missing: _missing, types: _types, ...read } = source.read;
  return {
    rowCount,
    columns: columns.map(({ name, typed, arrow, sourceType }) => ({ name, typed, arrow, sourceType })),
    source: { format: source.format, read },
    notes: {},
  };
}

export async function finishWork(work: Work): Promise<{ data: TableData; audit: Audit }> {
  const { source, before, rowCount, duplicatesDetected, runner } = work;
  const columns = await Promise.all(
    work.columns.map(
      async ({ name, typed, before }): Promise<CleanedColumn> =>
        withoutUndefined({ name, type: columnType(typed), missing: await countMissing(typed, runner), before }),
    ),
  );
  const audit: Audit = {
    schemaVersion: 1,
    source,
    before,
    after: { rowCount, columnCount: columns.length, missing: columns.reduce((sum, { missing }) => sum + missing, 0) },
    duplicatesDetected,
    warnings: work.warnings.map((warning) => ({ ...warning, message: warningText(warning) })),
    columns,
    actions: CLEAN_STEPS.flatMap((step) => work.actions.filter((action) => action.step === step)).map(withoutUndefined),
  };
  return { data: cleanedData(work), audit };
}
