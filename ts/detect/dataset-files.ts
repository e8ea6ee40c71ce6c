import type { DatasetNotes, DatasetProblem } from "../read/dataset-problem.js";
import { defineDetector, notApplicable } from "./detector.js";
import { countOf, showList } from "./wording.js";

/** `rows` is the table's row count, and `exceptions` is 0. */
export interface DatasetFilesEvidence extends Omit<DatasetProblem, "kind"> {
  problem: DatasetProblem["kind"];
  /** `files` has the first few. */
  fileCount: number;
}

const MOST_FILES = 20;

const RANKS = {
  unreadable: { severity: "problem", score: 99 },
  "type-conflict": { severity: "problem", score: 91 },
  "absent-column": { severity: "warning", score: 75 },
  "not-a-table": { severity: "note", score: 45 },
} as const;

export function problemText({ kind, files, column, reason, types }: DatasetProblem, fileCount = files.length): string {
  const shown = files.slice(0, 3);
  const rest = fileCount > shown.length ? [countOf(fileCount - shown.length, "more file")] : [];
  const names = showList([...shown, ...rest]);
  switch (kind) {
    case "unreadable":
      return `${names} could not be read, so its rows are left out. ${reason}`;
    case "not-a-table":
      return `Left out for not having a table's extension: ${names}.`;
    case "absent-column":
      return `${column} is not in ${names}, so it is missing in those rows.`;
    case "type-conflict": {
      const usual = types?.usual === types?.here ? "has another zone, scale or sign" : types?.usual;
      return `${column} is ${types?.here} in ${names} but ${usual} in other files, so it is read as text.`;
    }
  }
}

export const datasetFiles = defineDetector<"dataset-files", DatasetFilesEvidence>({
  id: "dataset-files",
  summary: "A dataset's files lack a column, disagree on its type, or were left out.",
  budget: "quick",
  // A partition's folder holds a value in its name, and a reason may quote one.
  cellFields: ["files", "reason"],
  run({ frame }) {
    if (frame.source.format !== "dataset") return notApplicable("the source is not a dataset");
    const findings = (frame.notes as DatasetNotes).datasetProblems.map(({ kind, files, ...details }) => ({
      ...RANKS[kind],
      columns: frame.columns.filter(({ name }) => name === details.column),
      subject: `${kind} ${files[0]}`,
      basis: "exact" as const,
      evidence: {
        ...{ rows: frame.rowCount, exceptions: 0, exampleRows: [], problem: kind, ...details },
        files: files.slice(0, MOST_FILES),
        fileCount: files.length,
      },
    }));
    return { findings };
  },
  claim: ({ evidence }) => problemText({ ...evidence, kind: evidence.problem }, evidence.fileCount),
  rows: async () => [],
});
