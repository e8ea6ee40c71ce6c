import { statSync } from "node:fs";
import type { Dataset } from "../dataset/dataset.js";
import { hasWildcard } from "../dataset/list/glob.js";
import { openDataset } from "../dataset/open-dataset.js";
import type { Source } from "../table/load-table.js";
import { type Flags, type GivenFlags, usageError } from "./command.js";
import { outputPaths } from "./output.js";
import { sourceOptions } from "./source-flags.js";

/** For a folder, a quoted glob, an s3:// prefix and `--concat`. */
export const DATASET_FLAGS: Flags = {
  concat: { help: "read all the files as one table" },
  column: { value: "COLUMN", option: "columns", help: "of a dataset, read only this; repeat it for more" },
  "skip-unreadable": { option: "skipUnreadable", help: "leave out a dataset's unreadable files, and name them" },
  "cache-dir": { value: "FOLDER", option: "cacheDir", help: "where datasets' shapes are kept" },
  "no-cache": { help: "neither use nor keep them" },
  "s3-endpoint": {
    value: "URL",
    option: "s3.endpoint",
    help: "for S3 other than AWS; keys come from the AWS_ variables",
  },
  "s3-region": { value: "REGION", option: "s3.region", help: "the bucket's region" },
};

/** With no file named, a pipe on stdin is the file. */
export function filesOrStdin(operands: string[]): string[] {
  if (operands.length > 0) return operands;
  if (process.stdin.isTTY) throw usageError("Name a file to read, or pipe one in. --help lists the flags.");
  return ["-"];
}

const placeOf = (operand: string): string | URL =>
  /^https?:\/\//i.test(operand) && URL.canParse(operand) ? new URL(operand) : operand;

function isDataset(place: string | URL): boolean {
  if (place instanceof URL) return false;
  try {
    return statSync(place).isDirectory();
  } catch {
    return place.startsWith("s3://") || hasWildcard(place);
  }
}

/** What one operand stands for: `-` is stdin, an http address is fetched, and a folder, glob or prefix is a dataset. */
export async function sourceOf(operand: string, given: GivenFlags): Promise<Source> {
  if (operand === "-" && !given.has("column")) return process.stdin;
  const place = placeOf(operand);
  return isDataset(place) || given.has("column") ? datasetOf([operand], given) : place;
}

/** A source for each operand, or one for them all under `--concat`. */
export async function sourcesOf(operands: string[], given: GivenFlags): Promise<Source[]> {
  if (given.has("concat")) return [await datasetOf(operands, given)];
  return Promise.all(operands.map((operand) => sourceOf(operand, given)));
}

export async function datasetOf(operands: string[], given: GivenFlags): Promise<Dataset> {
  if (operands.includes("-")) throw usageError("A dataset is made of files, so it cannot take stdin.");
  const places = operands.map(placeOf);
  const locals = places.filter((place): place is string => typeof place === "string" && !place.startsWith("s3://"));
  for (const output of outputPaths(given)) {
    const { assertOutside } = await import("./dataset-output.js");
    for (const location of locals) await assertOutside(output, location);
  }
  return openDataset(places, {
    ...sourceOptions(given),
    columns: given.list("column"),
    skipUnreadable: given.has("skip-unreadable"),
    cacheDir: given.text("cache-dir"),
    cache: !given.has("no-cache"),
    s3: { endpoint: given.text("s3-endpoint"), region: given.text("s3-region") },
  });
}
