import { isBoolean, isRecord, isText, listOf, objectOf, type Rules } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { SOURCE_RULES, type SourceOptions } from "../table/source-options.js";

/** A file with its place in a folder, which a dropped `File` does not know by itself. */
export interface PlacedFile {
  path: string;
  file: Blob;
}

/** A string is a folder, a glob, a file's path or an `s3://` prefix. */
export type DatasetPart = string | URL | File | PlacedFile;

export type DatasetLocation = DatasetPart | readonly DatasetPart[] | FileList;

export interface S3Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

/** In Node, whatever is left out comes from the `AWS_` variables and the shared files. */
export interface S3Options {
  endpoint?: string;
  region?: string;
  /** A function is called for each request, as the AWS SDK's providers expect. */
  credentials?: S3Credentials | (() => Promise<S3Credentials>);
}

export interface CacheOptions {
  /** The shape cache's folder, in Node. */
  cacheDir?: string;
}

export interface DatasetOptions extends SourceOptions, CacheOptions {
  /** Only these columns are read, in this order. */
  columns?: string[];
  /** Leaves out a file that cannot be read, and lists it in `problems`. By default it is an error. */
  skipUnreadable?: boolean;
  /** False neither reads nor writes the shape cache. */
  cache?: boolean;
  s3?: S3Options;
}

/** Unlike other rules, it never shows the value. */
function isCredentials(value: unknown, path: string): void {
  const hasKeys = isRecord(value) && typeof value.accessKeyId === "string" && typeof value.secretAccessKey === "string";
  if (hasKeys || typeof value === "function") return;
  const message = `\`${path}\` must have an accessKeyId and a secretAccessKey, or be a function that gives them.`;
  throw new TabsightError("INVALID_OPTION", message, { option: path });
}

export const CACHE_RULES: Rules<CacheOptions> = { cacheDir: isText };

export const DATASET_RULES: Rules<DatasetOptions> = {
  ...SOURCE_RULES,
  ...CACHE_RULES,
  columns: listOf(isText),
  skipUnreadable: isBoolean,
  cache: isBoolean,
  s3: objectOf<S3Options>({ endpoint: isText, region: isText, credentials: isCredentials }),
};
