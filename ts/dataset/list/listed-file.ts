import type { ByteSource } from "../../read/byte-source.js";

export type ByteRange = readonly [start: number, end: number];

export interface FileBytes extends ByteSource {
  /** A remote file has this, and its `lazy` serves only what has been fetched. */
  prefetch?(ranges: readonly ByteRange[]): Promise<void>;
}

export interface ListedFile {
  /** With forward slashes, and never with a query string. */
  name: string;
  size: number;
  /** Changes whenever the content does. Empty where nothing is known, and the file is then never taken from the cache. */
  version: string;
  /** Throws `SOURCE_CHANGED`, then or on reading, if the file is no longer the one that was listed. */
  open(): Promise<FileBytes>;
}

/** What one part of a location holds. */
export interface Found {
  /** The folder that the names are relative to. It ends in a slash, or is empty. */
  root: string;
  files: ListedFile[];
  /** Found in a folder, and not named or matched by the caller. */
  isFolder: boolean;
}

export interface Listing {
  /** Which dataset it is, from one open to the next. It holds no credential. */
  location: string;
  fingerprint: string;
  files: ListedFile[];
  notTables: string[];
}

export const byName = (a: ListedFile, b: ListedFile): number => (a.name < b.name ? -1 : 1);
