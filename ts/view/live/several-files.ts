// What the element does with more than one file. It is loaded when there is such a drop.
import { compare } from "../../compare/compare.js";
import type { DatasetOptions } from "../../dataset/dataset-options.js";
import { isHidden, splitTables } from "../../dataset/list/data-files.js";
import { openDataset } from "../../dataset/open-dataset.js";
import { profileMany } from "../../many/profile-many.js";
import type { ProfileOptions } from "../../profile/profile-options.js";
import { uniqueNames } from "../../read/unique-names.js";
import { openTable } from "../../table/open-table.js";
import type { Table } from "../../table/table.js";
import { stemOf } from "../parts/save-file.js";
import type { Result } from "../results/result.js";
import { type Arrangement, folderOf } from "./file-group.js";

/** The files as one table. No shape is cached: a page that looks at an upload should leave nothing of it behind. */
export async function openParts(files: File[], { onProgress, ...options }: DatasetOptions): Promise<Table> {
  const { limits, workers, signal } = options;
  return openTable(await openDataset(files, { ...options, cache: false }), { limits, workers, signal, onProgress });
}

export function examineFiles(
  files: File[],
  arrangement: Arrangement | undefined,
  options: ProfileOptions,
): Promise<Result> {
  if (arrangement === "related") {
    // A folder holds notes and markers too.
    const tables = folderOf(files) ? splitTables(files.filter(({ name }) => !isHidden(name))).tables : files;
    const names = uniqueNames(tables.map(({ name }) => stemOf(name)));
    return profileMany(Object.fromEntries(tables.map((file, position) => [names[position], file])), options);
  }
  const { target, detectors, ...shared } = options;
  const [before, after] = arrangement === "versions" ? files : files.toReversed();
  return compare(before, after, shared);
}
