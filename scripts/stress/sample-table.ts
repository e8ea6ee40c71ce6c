import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { generate } from "../scorecard/families/generate.js";
import { SUMS } from "../scorecard/families/identity-plants.js";
import { GROUPS } from "../scorecard/families/relation-plants.js";
import { HOLES_AND_ORDER } from "../scorecard/families/structure-plants.js";
import { csvOf } from "../scorecard/tables/table.js";

const FAMILY = { name: "stress", plants: [SUMS[1], ...GROUPS, ...HOLES_AND_ORDER], conditions: { noiseColumns: 3 } };

/** A CSV of about twenty mixed columns, with enough structure to keep most passes busy. */
export const sampleCsv = (rows: number, seed = 1): Blob => csvOf(generate(FAMILY, rows, seed).scene.table);

export async function sampleFile(folder: string, rows: number): Promise<string> {
  const path = join(folder, `sample-${rows}.csv`);
  await writeFile(path, await sampleCsv(rows).text());
  return path;
}
