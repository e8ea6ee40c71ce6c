import { execFile } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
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

test.each([
  ["a link to one of its files", ["in", "-o", "link.csv"], "is an input"],
  ["the file behind one of its links", ["in", "-o", "outside.csv"], "is an input"],
  ["a file that was skipped as unreadable", ["in", "--skip-unreadable", "-o", "in/cut.json"], "is an input"],
  ["the report that says how to read", ["in/a.csv", "--read-like", "like.json", "-o", "like.json"], "is an input"],
  ["a new table in its folder", ["clean", "in", "--skip-unreadable", "-o", "in/all.csv"], "would be read as part"],
  ["a new match of its glob", ["clean", "in/*.csv", "-o", "in/all.csv"], "would be read as part"],
])("an output may not be %s", async (_, args, message) => {
  const files = {
    "in/a.csv": "n\n1\n",
    "in/cut.json": "[{",
    "outside.csv": "n\n2\n",
    "like.json": '{"source":{"read":{}}}',
  };
  const cwd = await folderOf(files);
  symlinkSync("in/a.csv", `${cwd}/link.csv`);
  symlinkSync("../outside.csv", `${cwd}/in/b.csv`);
  const { status, stderr } = tabsight([...args, "--no-cache"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  for (const [name, content] of Object.entries(files)) expect(readFileSync(`${cwd}/${name}`, "utf8")).toBe(content);
  expect(readdirSync(`${cwd}/in`)).toHaveLength(3);
});

test("an output that will not be read as a table may lie in the folder, run after run", async () => {
  const cwd = await folderOf(FILES);
  for (const name of ["shape.txt", "shape.txt", "_shape.json"])
    expect(tabsight(["shape", ".", "--no-cache", "-o", name], { cwd }).status).toBe(0);
});
