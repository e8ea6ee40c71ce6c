import { execSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reportText } from "../../ts/cli/terminal/report-text.js";
import { terminalOf, widthOf } from "../../ts/cli/terminal/terminal.js";
import { profile, toMarkdown } from "../../ts/index.js";
import { commandPath, tabsight } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { examplePath, range } from "../support/tables.js";

test("text has findings first, then a line per column, and no colour in a pipe", () => {
  const { status, stdout, stderr } = tabsight([examplePath]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/Findings\n.*baked = sold \+ left_over.*Columns\n.*iced_drinks +integer .*█.*Coverage\n/s);
  expect(stdout).not.toContain("\u001b");
});

test("NO_COLOR wins over FORCE_COLOR", () => {
  expect(tabsight([examplePath], { env: { FORCE_COLOR: "1" } }).stdout).toContain("\u001b[1m");
  expect(tabsight([examplePath], { env: { FORCE_COLOR: "1", NO_COLOR: "1" } }).stdout).not.toContain("\u001b");
});

test("on a screen no line is wider than the screen", async () => {
  const report = await profile({ "名前 of a rather long column": ["東京都", "大阪府", "東京都"], amount: [1, 2, 3e9] });
  const lines = reportText(report, { ...terminalOf(), width: 60 }, 15).split("\n");
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(60);
});

test("escape codes in names, cells and messages are shown, not obeyed", () => {
  const input = "\u001b[2Jname,b\n\u009b31mred,1\n\u009b31mred,2\n";
  for (const args of [[], ["-f", "json"], ["-f", "digest"], ["--target", "\u001b[2Jnam"]]) {
    const { stdout, stderr } = tabsight(args, { input });
    expect(stdout + stderr).toContain("\\u001b[2Jname");
    expect([...(stdout + stderr)].filter((letter) => "\u001b\u009b".includes(letter))).toEqual([]);
  }
});

test("flags reach the library, and -o takes its format from the extension", async () => {
  const output = join(scratchFolder(), "report.md");
  const flags =
    "--target sold --budget deep --workers 1 --missing -999 --type baked=float --role shop=text --exclude region";
  expect(tabsight([examplePath, ...flags.split(" "), "-o", output])).toMatchObject({ status: 0, stdout: "" });
  const read = { missing: ["-999"], types: { baked: "float" } };
  const options = { target: "sold", budget: "deep", read, hints: { roles: { shop: "text" }, exclude: ["region"] } };
  expect(readFileSync(output, "utf8")).toBe(toMarkdown(await profile(examplePath, options)));
});

test("--read-like reads next month's file as this month's", () => {
  const stored = join(scratchFolder(), "report.json");
  tabsight(["-o", stored], { input: "zip\n02115\n94103\n" });
  const { stdout } = tabsight(["--read-like", stored, "-f", "json"], { input: "zip\n94103\n94110\n" });
  expect(JSON.parse(stdout).columns[0].type).toBe("string");
});

test("check --redact names a failing cell's line and not its value", () => {
  const checks = join(scratchFolder(), "checks.json");
  writeFileSync(checks, JSON.stringify({ schemaVersion: 1, rules: [{ kind: "range", column: "n", max: 5 }] }));
  const { status, stdout } = tabsight(["check", "--checks", checks, "--redact"], { input: "n\n1\n777\n" });
  expect([status, stdout]).toEqual([1, expect.stringContaining("line 3: [redacted]")]);
});

test.each([
  [["nowhere.csv"], "There is no file at nowhere.csv"],
  [[examplePath, "--fromat", "json"], 'Did you mean "--format"'],
  [[examplePath, "--format", "xml"], "--format must be"],
  [[examplePath, "--workers", "two"], "--workers must be a number"],
  [[examplePath, "--target"], "--target needs a value"],
  [[examplePath, "--max-rows", "5"], "Raise --max-rows"],
  [[examplePath, "--type", "sold=int"], "--type for sold must be"],
  [[""], "name is empty"],
  [["help"], "tabsight --help"],
  [["nowhere.csv", "-o", "/no/such/folder/out.txt"], "there is no folder /no/such/folder"],
  [["nowhere.csv", "-o", "."], "not the name of a file"],
])("bad input %# exits 2 with one line that names the cause", (args, message) => {
  const { status, stdout, stderr } = tabsight(args);
  expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
  expect(stderr).toContain(message);
});

test("the input is never overwritten, under any name, and a failure leaves the old output", () => {
  const folder = scratchFolder();
  const [input, link, output] = ["in.csv", "link.csv", "out.txt"].map((name) => join(folder, name));
  copyFileSync(examplePath, input);
  symlinkSync(input, link);
  writeFileSync(output, "old");
  expect(tabsight([input, "-o", link]).stderr).toContain("never overwritten");
  expect(tabsight([input, "--target", "nothing", "-o", output]).status).toBe(2);
  expect([readFileSync(input), readFileSync(output, "utf8")]).toEqual([readFileSync(examplePath), "old"]);
  expect(readdirSync(folder)).toHaveLength(3);
});

test("a closed pipe ends the command quietly", () => {
  const input = `${range(3000, (at) => `c${at}`)}\n${range(3000)}\n`;
  const printed = execSync(`("${process.execPath}" "${commandPath}" -f json | head -c 5) 2>&1`, {
    input,
    encoding: "utf8",
  });
  expect(printed).toBe('{"sch');
});

describeWithSharedData("the command on real tables", () => {
  test("the bike table's first findings include its sum", () => {
    const { findings } = JSON.parse(tabsight([sharedPath("tables/bike_hour.csv"), "-f", "json"]).stdout);
    expect(findings.slice(0, 5).map(({ claim }) => claim)).toContain("cnt = casual + registered in all 17,379 rows.");
  });
});
