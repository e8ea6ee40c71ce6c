import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openDataset } from "../../ts/dataset/open-dataset.js";
import { openTable } from "../../ts/table/open-table.js";
import { scratchFolder } from "../support/scratch.js";
import { csv } from "../support/tables.js";
import { cleaned } from "./cleaned.js";

it("cleans an open table from its file's text, under the options that it was opened with", async () => {
  const { rows, audit } = await cleaned(
    await openTable(csv("a,b", "03/04/2024,NA", ",1"), { read: { dayFirst: true } }),
  );
  expect(rows[0]).toEqual({ a: "2024-04-03", b: null });
  expect(audit.actions[0].originals).toEqual([{ value: "NA", rows: [0] }]);
});

it("cleans a dataset under the options that it was opened with, and warns of a file that lacks a column", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "1.csv"), csv("a,b", "03/04/2024,x"));
  writeFileSync(join(folder, "2.csv"), csv("a", "05/06/2024"));
  const { columns, audit } = await cleaned(await openDataset(folder, { cache: false, read: { dayFirst: true } }));
  expect(audit.warnings).toMatchObject([{ kind: "dataset-files", message: expect.stringContaining("2.csv") }]);
  expect(columns.a).toEqual(["2024-04-03", "2024-06-05"]);
});

it("warns of rows with too few or too many fields, and keeps their cells", async () => {
  const { rows, audit } = await cleaned(csv("a,b", "1,2", "3,4", "5,6", "7", "8,9,10"));
  expect(audit.warnings).toMatchObject([{ kind: "malformed-rows", short: 1, long: 1, lines: [5, 6] }]);
  expect(rows.at(-1)).toEqual({ a: 8, b: 9, column_3: 10 });
});
