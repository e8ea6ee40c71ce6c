import { lastAtMost } from "../column/chunked.js";
import type { DatasetNotes } from "../read/dataset-problem.js";
import type { LineMap, SourceFormat } from "../read/raw-table.js";
import { lineIn } from "../report/lines.js";
import type { TableData } from "../table/table-data.js";

export interface FileNotes extends DatasetNotes {
  files: { name: string; format: SourceFormat; lineMap?: LineMap }[];
  /** The row of the dataset at which each file starts. */
  fileStarts: number[];
}

export interface PlaceInFile {
  /** In a dataset: the file's name, and the row in it, from 0. */
  file?: string;
  fileRow?: number;
  /** The file's line, or the sheet's row, where there is one. */
  line?: number;
}

/** The format of each file that a table was read from. */
export const formatsOf = ({ notes, source }: TableData): SourceFormat[] =>
  "files" in notes ? (notes as FileNotes).files.map(({ format }) => format) : [source.format];

/** Where a row was read from. Nothing is known of a table whose rows have since moved. */
export function placeInFile({ notes, lineMap, opened }: TableData, row: number): PlaceInFile {
  if (!opened || !("files" in notes)) return lineIn(lineMap, row);
  const { files, fileStarts } = notes as FileNotes;
  const position = lastAtMost(fileStarts, row);
  const fileRow = row - fileStarts[position];
  return { file: files[position].name, fileRow, ...lineIn(files[position].lineMap, fileRow) };
}
