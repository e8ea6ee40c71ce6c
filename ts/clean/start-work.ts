import { columnType, type TypedCol } from "../column/typed-col.js";
import { sumOf } from "../detect/stats/sum-of.js";
import type { ColumnIndex } from "../index/column-index.js";
import { indexColumn } from "../index/index-column.js";
import type { Runner } from "../pool/runner.js";
import { datasetProblemsOf } from "../read/dataset-problem.js";
import { declaredMissing, declaredType } from "../read/text/column-plan.js";
import type { TableData } from "../table/table-data.js";
import type { WarningEvidence } from "./audit/audit.js";
import type { CleanOptions } from "./clean-options.js";
import { countMissing } from "./rows/gaps.js";
import type { Work, WorkColumn } from "./work.js";

const NO_ROWS = new Uint32Array(0);

function readerWarnings({ source, notes }: TableData): WarningEvidence[] {
  const { malformedRows } = notes;
  const warnings = datasetProblemsOf(notes).map((problem): WarningEvidence => ({ kind: "dataset-files", problem }));
  if (malformedRows) {
    const { short, long, examples } = malformedRows;
    warnings.push({ kind: "malformed-rows", short, long, lines: examples.map(({ line }) => line) });
  }
  if (source.errorCells) warnings.push({ kind: "error-cells", count: source.errorCells });
  return warnings;
}

export async function startWork(data: TableData, options: CleanOptions, runner: Runner): Promise<Work> {
  const { rowCount, source, requestedRead: read = {} } = data;
  const missing = await Promise.all(data.columns.map(({ typed }) => countMissing(typed, runner)));
  // A text file was read as it is written, so what `read` says of its values is still to be done.
  const columns = data.columns.map(
    (column, position): WorkColumn => ({
      ...column,
      before: { name: column.name, type: columnType(column.typed), missing: missing[position] },
      spellings: declaredMissing(read, column.name)?.map(String),
      declared: declaredType(read, column.name),
    }),
  );
  const indexes = new WeakMap<TypedCol, Promise<ColumnIndex>>();
  return {
    options: { ...options, read },
    runner,
    indexOf(column) {
      if (!indexes.has(column)) indexes.set(column, indexColumn(column, NO_ROWS, runner));
      return indexes.get(column) as Promise<ColumnIndex>;
    },
    source,
    before: { rowCount, columnCount: columns.length, missing: sumOf(missing) },
    columns,
    rowCount,
    doomedRows: NO_ROWS,
    duplicatesDetected: 0,
    actions: [],
    warnings: readerWarnings(data),
  };
}
