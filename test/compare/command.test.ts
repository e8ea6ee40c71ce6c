import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tabsight } from "../support/run-command.js";
import { suiteFolder } from "../support/scratch.js";
import { csv, range } from "../support/tables.js";
import { compared } from "./changes.js";

const cwd = suiteFolder();
const before = csv("size,old", ...range(60, (row) => `${row % 2 ? "big" : "small"},${row % 7}`));
const after = csv("size,new\u001b", ...range(60, (row) => `${row % 2 ? "BIG" : "SMALL"},${row % 7}`));
writeFileSync(join(cwd, "a.csv"), before);
writeFileSync(join(cwd, "b.csv"), after);

const run = (args, options) => tabsight(["compare", ...args], { cwd, ...options });

test("text leads with the changes, and keeps control characters out of the terminal", () => {
  const { status, stdout } = run(["a.csv", "b.csv"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^2 changes found.*\n\nChanges\n {2}1 problem {2}2 labels of size changed in case/);
  expect(stdout).not.toContain("\u001b");
});

test("JSON is the library's result, and one table may be stdin", async () => {
  const { stdout } = run(["a.csv", "-", "--format", "json", "--redact", "--renamed", "old=new\u001b"], {
    input: after,
  });
  expect(JSON.parse(stdout)).toEqual(await compared(before, after, { redact: true, renamed: { old: "new\u001b" } }));
});

test.each([
  [["a.csv"], /Name two tables/],
  [["-", "-"], /Only one/],
  [["a.csv", "b.csv", "-o", "b.csv"], /is an input/],
])("%j exits with 2", (args, message) => {
  expect(run(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
