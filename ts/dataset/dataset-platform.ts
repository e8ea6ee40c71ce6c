import type { S3Options } from "./dataset-options.js";
import type { Found } from "./list/listed-file.js";

/** Texts by key, of a bounded total size: those used least recently go first. Any call may fail. */
export interface ShapeStore {
  get(key: string): Promise<string | undefined>;
  /** A reader sees the old text or the new, never a part. */
  put(key: string, text: string): Promise<void>;
  clear(): Promise<void>;
}

/** About half a million files' footers. */
export const MOST_CACHE_BYTES = 64 * 2 ** 20;

/** The entries that no longer fit, when the most recently used are kept first. */
export function overflow<Entry extends { size: number; usedAt: number }>(entries: Entry[]): Entry[] {
  let total = 0;
  return entries
    .toSorted((a, b) => b.usedAt - a.usedAt)
    .filter(({ size }) => {
      total += size;
      return total > MOST_CACHE_BYTES;
    });
}

/** What differs for datasets between Node and a page. `#dataset-platform` resolves to one of ts/platform/*-datasets.ts. */
export interface DatasetPlatform {
  /** The files at a path, in a folder, or that match a glob. */
  findLocal(location: string | URL, signal?: AbortSignal): Promise<Found>;
  shapeStore(cacheDir?: string): ShapeStore;
  /** The settings of the environment. */
  s3Settings(): S3Options;
}
