import type { ColumnType } from "../column/typed-col.js";
import type { SourceFormat } from "../read/raw-table.js";

/** What is known of one file without reading its rows. */
export interface FileFooter {
  /** Relative to the dataset, with forward slashes. */
  name: string;
  size: number;
  /** Its modification time at the finest grain known, or its ETag. Empty where there is neither. */
  version: string;
  format: SourceFormat;
  rowCount: number;
  /** A position in `schemas`. */
  schema: number;
}

export interface DatasetShape {
  /** Of the listing alone: names, count, sizes, modification times and ETags. */
  fingerprint: string;
  /** In listing order, which is scan order. */
  files: FileFooter[];
  /** The distinct schemas, each an Arrow IPC stream with no batch. */
  schemas: Uint8Array[];
  /** Unix seconds, for people to read. */
  takenAt: number;
}

export interface DatasetColumn {
  name: string;
  type: ColumnType;
}

/** A schema as the cache holds it. Its columns are spelled out, so that a warm open loads no Arrow code. */
export interface StoredSchema {
  base64: string;
  columns: DatasetColumn[];
}

export interface StoredShape extends Omit<DatasetShape, "schemas"> {
  schemas: StoredSchema[];
}

export function base64Of(bytes: Uint8Array): string {
  const MOST_ARGUMENTS = 8192;
  let letters = "";
  for (let start = 0; start < bytes.length; start += MOST_ARGUMENTS) {
    letters += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + MOST_ARGUMENTS));
  }
  return btoa(letters);
}

export const publicShape = (shape: StoredShape): DatasetShape => ({
  ...shape,
  schemas: shape.schemas.map(({ base64 }) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))),
});
