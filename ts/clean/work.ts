// A table on its way through the stages. Each stage takes one and gives the next.
import type { ColumnType, TypedCol } from "../column/typed-col.js";
import type { Placeholder } from "../frame/frame.js";
import type { ColumnIndex } from "../index/column-index.js";
import type { Runner } from "../pool/runner.js";
import type { SourceInfo } from "../read/raw-table.js";
import type { TableColumn } from "../table/table-data.js";
import type { CleanAction, ColumnState, TableSize, WarningEvidence } from "./audit/audit.js";
import type { CleanOptions, ImputeMethod } from "./clean-options.js";
import type { FirstValue } from "./kernels.js";

/** What the options say of one column. */
export interface ColumnSettings {
  isPreserved?: boolean;
  /** The user's spellings of missing. */
  spellings?: string[];
  /** From `read.types`. */
  declared?: ColumnType;
  /** Whether it counts when rows are compared. */
  isCompared?: boolean;
  impute?: ImputeMethod;
}

export interface WorkColumn extends TableColumn, Readonly<ColumnSettings> {
  /** Absent for a column that cleaning added. */
  readonly before?: ColumnState;
  /** Of a text column, once it is scrubbed. */
  readonly firstValues?: readonly FirstValue[];
  readonly placeholders?: readonly Placeholder[];
}

export interface Work {
  readonly options: CleanOptions;
  readonly runner: Runner;
  /** Indexes a column once, however many stages ask. */
  indexOf(column: TypedCol): Promise<ColumnIndex>;

  readonly source: SourceInfo;
  readonly before: TableSize;
  readonly columns: readonly WorkColumn[];
  readonly rowCount: number;
  /** Rows that are still there, but are to be dropped. Ascending. */
  readonly doomedRows: Uint32Array;
  /** Each row's position in the input, once some are dropped. */
  readonly inputRows?: Uint32Array;

  readonly duplicatesDetected: number;
  readonly actions: readonly CleanAction[];
  readonly warnings: readonly WarningEvidence[];
}

export type Stage = (work: Work) => Work | Promise<Work>;

/** What a stage did to one column. */
export interface Outcome {
  /** Absent where it is as it was. */
  column?: WorkColumn;
  actions: CleanAction[];
}

/** Works on all the columns that are not preserved at once, and keeps their actions in the table's order. */
export async function mapColumns(
  work: Work,
  change: (column: WorkColumn) => Promise<Outcome | undefined>,
): Promise<Work> {
  const outcomes = await Promise.all(work.columns.map((column) => (column.isPreserved ? undefined : change(column))));
  return {
    ...work,
    columns: work.columns.map((column, position) => outcomes[position]?.column ?? column),
    actions: [...work.actions, ...outcomes.flatMap((outcome) => outcome?.actions ?? [])],
  };
}

/** The column with other values. Writers keep its source's type if they still fit it. */
export function withValues(column: WorkColumn, typed: TypedCol): WorkColumn {
  const { arrow, sorted: _sorted, checked: _checked, ...rest } = column;
  return { ...rest, typed, sourceType: arrow?.field.type ?? column.sourceType };
}
