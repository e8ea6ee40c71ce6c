import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CLEAN_RULES } from "../../ts/clean/clean-options.js";
import { CLEAN_FLAGS } from "../../ts/cli/clean-flags.js";
import { openTable } from "../../ts/table/open-table.js";
import { SOURCE_RULES } from "../../ts/table/source-options.js";
import { tabsight } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";

const DIRTY = "Full Name,Amount\n=1+1,-1\n@x,$2\n+49 (30) 555-0100 ,n/a\n";
const CLEANED = `full_name,amount\n"'=1+1",-1\n"'@x",2\n+49 (30) 555-0100,\n`;

function inFolder() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "in.csv"), DIRTY);
  return {
    cwd,
    run: (...args) => tabsight(["clean", "in.csv", ...args], { cwd }),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}

it("writes CSV with its formulas escaped, says how many, and prints the audit", () => {
  const { run, read } = inFolder();
  const { status, stdout, stderr } = run("-o", "out.csv");
  expect([status, read("out.csv")]).toEqual([0, CLEANED]);
  expect(stderr).toContain("Escaped 2 cells");
  expect(stdout).toContain("amount: Cast 2 cells to integer, without the sign $.");
});

it("without -o, sends the table to stdout and the audit elsewhere", () => {
  const { run, read } = inFolder();
  const { stdout } = run("--no-escape-formulas", "--impute", "Amount=mean", "--audit", "audit.md");
  expect(stdout).toBe("full_name,amount\n=1+1,-1.0\n@x,2.0\n+49 (30) 555-0100,0.5\n");
  expect(read("audit.md")).toContain("| Fill missing values | amount | Filled 1 cell with the mean, 0.5.");
});

it.each(["parquet", "arrow", "xlsx"])("writes %s by the extension", async (extension) => {
  const { run, cwd } = inFolder();
  run("-o", `out.${extension}`);
  const [first] = await (await openTable(join(cwd, `out.${extension}`))).toObjects();
  expect(first).toEqual({ full_name: "=1+1", amount: -1 });
});

it("writes nothing on a dry run", () => {
  const { run, cwd } = inFolder();
  expect(JSON.parse(run("-o", "out.csv", "--dry-run", "--format", "json").stdout).after.missing).toBe(1);
  expect(readdirSync(cwd)).toEqual(["in.csv"]);
});

it.each([
  [["-o", "./in.csv"], "never overwritten"],
  [["-o", "out.doc"], ".csv, .parquet"],
  [["-o", "out.csv", "--cast-threshold", "2"], "--cast-threshold must be"],
])("refuses %j, and leaves no file", (args, cause) => {
  const { run, cwd, read } = inFolder();
  expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect([readdirSync(cwd), read("in.csv")]).toEqual([["in.csv"], DIRTY]);
});

it("has a flag for every option", () => {
  const flagged = Object.values(CLEAN_FLAGS).map(({ option }) => option);
  expect(Object.keys(CLEAN_RULES).filter((name) => !(name in SOURCE_RULES) && !flagged.includes(name))).toEqual([]);
});
