import type { ColumnType } from "../column/typed-col.js";
import type { ReaderNotes } from "./raw-table.js";

/** Something about a dataset's files that the one table they form does not show. Names are relative to the dataset. */
export interface DatasetProblem {
  /**
   * `unreadable`: left out, under `skipUnreadable`. `not-a-table`: left out for its extension, as a README is.
   * `absent-column`: these files lack the column, so it is missing in their rows. `type-conflict`: these files give
   * the column another type than the rest do, so it is read as text.
   */
  kind: "unreadable" | "not-a-table" | "absent-column" | "type-conflict";
  files: string[];
  column?: string;
  /** Why a file could not be read. */
  reason?: string;
  /** In a conflict: the type in these files, and the commonest one. */
  types?: { here: ColumnType; usual: ColumnType };
}

export interface DatasetNotes extends ReaderNotes {
  datasetProblems: DatasetProblem[];
}

/** None where the table is not a dataset. */
export const datasetProblemsOf = (notes: ReaderNotes): DatasetProblem[] =>
  (notes as Partial<DatasetNotes>).datasetProblems ?? [];

/** How many files have none of their rows in the table. */
export const countLeftOut = (problems: readonly DatasetProblem[]): number =>
  problems.reduce((sum, { column, files }) => sum + (column === undefined ? files.length : 0), 0);
