import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../ts/index.js";
import { parquetOf } from "../formats/duckdb.js";
import { refusal } from "../formats/read-table.js";
import { range } from "../support/tables.js";
import { contentOf, folderOf, open } from "./folders.js";

const FILES = {
  "k=1/a.parquet": { n: [1, null], word: ["x", "x"] },
  "k=2/b.parquet": { n: [3], word: ["y"] },
  "k=2/c.parquet": { n: [4, 5], word: [null, "x"] },
  "z.parquet": { n: [6], word: ["z"] },
};

test.each([[undefined], [["word", "k"]]])(
  "each small file keeps its folder's value, with the columns %j",
  async (columns) => {
    expect(await contentOf(await open(await folderOf(FILES), { columns }))).toMatchObject({
      word: ["string", "x", "x", "y", null, "x", "z"],
      k: ["integer", 1, 1, 2, 2, 2, null],
    });
  },
);

test("cells and problems are traced to their own small files", async () => {
  const dataset = await open(await folderOf({ ...FILES, "zz.csv": "n,word,more\n0,a,b\n" }));
  const rules = [{ kind: "values", column: "n", values: [0, 1, 3, 4, 6] }];
  const { results, problems } = await check(dataset, { schemaVersion: 1, rules }, { workers: 0 });
  expect(results[0].examples).toEqual([{ row: 4, column: "n", value: 5, file: "k=2/c.parquet", fileRow: 1 }]);
  expect(problems).toEqual(dataset.problems);
});

test("categories that together outgrow their key's type are all kept", async () => {
  const arrow = await import("apache-arrow");
  const words = (start) => range(100, (row) => `w${start + row}`);
  const table = (start) =>
    new arrow.Table({
      a: arrow.vectorFromArray(words(start), new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8())),
    });
  const dataset = await open(await folderOf({ "a.parquet": table(0), "b.parquet": table(100) }));
  expect((await contentOf(dataset)).a).toEqual(["string", ...words(0), ...words(100)]);
});

test("one type that two writers store in two ways is read rightly", async () => {
  const ducks = await parquetOf("SELECT 1.25::DECIMAL(30, 2) AS a");
  const folder = await folderOf({ "own.parquet": new Uint8Array(readFileSync(ducks)) });
  const dataset = await open([ducks, join(folder, "own.parquet")]);
  expect(dataset.shape.schemas).toHaveLength(1);
  expect((await contentOf(dataset)).a).toEqual(["decimal", 1.25, 1.25]);
});

test("a damaged page is blamed on its own file", async () => {
  const folder = await folderOf(FILES);
  const path = join(folder, "k=2/b.parquet");
  writeFileSync(path, readFileSync(path).fill(0xff, 4, 24));
  await expect(contentOf(await open(folder))).rejects.toMatchObject(refusal("MALFORMED_FILE", /file k=2\/b\.parquet/));
});
