import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { checkHeadline, examplesText, resultText } from "../../ts/checks/result-text.js";
import { check, openTable } from "../../ts/index.js";
import { folderOf, open } from "../dataset/folders.js";
import { csv } from "../support/tables.js";

const run = (source, rules, options) => check(source, { schemaVersion: 1, rules }, { workers: 0, ...options });

const SMALL = { kind: "range", column: "n", max: 9 };
const FILES = {
  "who=7351/a.csv": "n,k\n1,a\n\n7351,b\n",
  "who=7351/b.csv": "n,k\n",
  "who=7352/c.parquet": { n: [7353, 2] },
};

test("a failing cell of a dataset has its file, and its row and line there", async () => {
  const [result] = (await run(await open(await folderOf(FILES)), [SMALL])).results;
  expect(result.examples).toEqual([
    { row: 1, column: "n", value: 7351, file: "who=7351/a.csv", fileRow: 1, line: 4 },
    { row: 2, column: "n", value: 7353, file: "who=7352/c.parquet", fileRow: 0 },
  ]);
  expect(examplesText(result)).toBe("who=7351/a.csv, line 4: 7351; who=7352/c.parquet, row 1: 7353");
});

test("a sorted dataset's rows are not traced to files", async () => {
  const table = await openTable(await open(await folderOf(FILES)), { workers: 0 });
  const [{ examples }] = (await run(await table.sort("n"), [SMALL])).results;
  expect(examples[0]).toEqual({ row: 2, column: "n", value: 7351 });
});

test("redact keeps the places and counts, and no value", async () => {
  const rules = [SMALL, { kind: "complete", column: "n" }];
  const { redacted, results } = await run(csv("n,k", "7351,a", ",b"), rules, { redact: true });
  expect([redacted, ...results.flatMap(({ examples }) => examples)]).toEqual([
    true,
    { row: 0, column: "n", value: "[redacted]", line: 2 },
    { row: 1, column: "n", value: null, line: 3 },
  ]);
});

test("redact hides a dataset's file names, whose folders hold values", async () => {
  const report = await run(await open(await folderOf(FILES)), [SMALL], { redact: true });
  expect(report).toMatchObject({ results: [{ failures: 2 }], problems: [{ kind: "absent-column", column: "k" }] });
  expect(JSON.stringify(report)).not.toContain("735");
});

test("an empty table that passes is not said to keep its rules, and the headline names the rule that fails it", async () => {
  const report = await run(csv("n,k"), [SMALL]);
  expect(checkHeadline(report)).toMatch(/^Passed.*The table is empty.*"kind": "rows", "min": 1/);
  expect(resultText(report.results[0])).toBe("n is at most 9: there was no row to test.");
  expect(checkHeadline(await run(csv("n,k"), [SMALL, { kind: "rows", min: 0 }]))).not.toContain("empty");
});

test("codes are text in files with different separators too", async () => {
  const dataset = await open(await folderOf({ "a.csv": "zip,n\n94103,1\n", "b.csv": "zip;n\n94110;2\n" }));
  expect((await run(dataset, [{ kind: "pattern", column: "zip", pattern: "\\d{5}" }])).passed).toBe(true);
});

test("a table that was opened as the document says is not read again", async () => {
  const path = `${await folderOf({ "a.csv": "n;k\n1;a\n" })}/a.csv`;
  const table = await openTable(path, { workers: 0, read: { delimiter: ";", header: true } });
  rmSync(path);
  expect((await run(table, [SMALL], { read: { delimiter: ";" } })).passed).toBe(true);
  await expect(run(table, [SMALL], { read: { delimiter: "," } })).rejects.toMatchObject({ code: "FILE_NOT_FOUND" });
});
