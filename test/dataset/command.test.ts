import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { commandPath, tabsight } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";
import { folderOf } from "./folders.js";

const FILES = { "k=1/a.csv": "n\n1\n2\n", "k=2/b.csv": "n,m\n3,x\n" };

test("`shape` prints the rows, the columns and the problems, and processes share its cache", async () => {
  const [folder, cacheDir] = [await folderOf(FILES), scratchFolder()];
  const args = ["shape", folder, "--cache-dir", cacheDir];
  const both = await Promise.all([1, 2].map(() => promisify(execFile)(process.execPath, [commandPath, ...args])));
  for (const { stdout } of both)
    expect(stdout).toMatch(/^3 rows and 3 columns in 2 files.*m is not in k=1\/a\.csv.*k +integer/s);
  expect(JSON.parse(tabsight([...args, "--format", "json"]).stdout)).toMatchObject({ rowCount: 3, footersRead: 0 });
  expect(readdirSync(cacheDir)).toHaveLength(1);
  expect([tabsight(["shape", "--clear-cache", "--cache-dir", cacheDir]).status, readdirSync(cacheDir)]).toEqual([
    0,
    [],
  ]);
});

test("a dataset's own file is never overwritten", async () => {
  const folder = await folderOf(FILES);
  const { status, stderr } = tabsight(["shape", folder, "--no-cache", "-o", `${folder}/k=1/a.csv`]);
  expect([status, readFileSync(`${folder}/k=1/a.csv`, "utf8")]).toEqual([2, FILES["k=1/a.csv"]]);
  expect(stderr).toContain("is an input");
});
