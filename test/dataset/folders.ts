import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openDataset } from "../../ts/dataset/open-dataset.js";
import { writeParquet } from "../../ts/write/write-parquet.js";
import { readTable, withRunner } from "../formats/read-table.js";
import { scratchFolder } from "../support/scratch.js";

export async function parquet(source) {
  const { columns } = await readTable(source);
  return new Uint8Array(await (await withRunner((runner) => writeParquet(columns, runner))).arrayBuffer());
}

/** Writes text as it is, and any other source as Parquet. */
export async function folderOf(files, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : await parquet(content));
  }
  return folder;
}

export const open = (location, options) => openDataset(location, { cache: false, workers: 0, ...options });

/** Each column's type and then its cells, by name. */
export async function contentOf(dataset, options) {
  const { names, types, cells } = await readTable(dataset, options);
  return Object.fromEntries(cells().map((column, position) => [names[position], [types[position], ...column]]));
}
