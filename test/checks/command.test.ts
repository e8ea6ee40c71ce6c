import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tabsight } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";
import { examplePath } from "../support/tables.js";

test("suggested checks pass with exit 0, a broken file exits 1 with its line, and broken checks exit 2", () => {
  const cwd = scratchFolder();
  expect(tabsight(["suggest", examplePath, "-o", "checks.json"], { cwd }).status).toBe(0);
  const check = (file, ...flags) => tabsight(["check", file, "--checks", "checks.json", ...flags], { cwd });
  expect(check(examplePath)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Passed: \d+ rules hold/) });

  writeFileSync(join(cwd, "next.csv"), readFileSync(examplePath, "utf8").replace("North", "\u001b[2JWest"));
  const failed = check("next.csv");
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringMatching(/line 2: ".*West"/) });
  expect(failed.stdout).not.toContain("\u001b");
  expect(JSON.parse(check("next.csv", "-f", "json").stdout).passed).toBe(false);
  expect(check("next.csv", "-o", "checks.json").stderr).toContain("is an input");

  writeFileSync(join(cwd, "checks.json"), '{"schemaVersion":1,"rules":[{"kind":"key"}]}');
  expect(check(examplePath)).toMatchObject({ status: 2, stderr: expect.stringContaining("needs columns") });
});

test("a folder's codes are read as the text that the checks take them for", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "months"));
  for (const zip of ["94103", "94110"]) writeFileSync(join(cwd, "months", `${zip}.csv`), `zip,n\n${zip},1\n`);
  const rules = [{ kind: "type", column: "zip", type: "string" }];
  writeFileSync(join(cwd, "checks.json"), JSON.stringify({ schemaVersion: 1, rules }));
  expect(tabsight(["check", "months", "--no-cache", "--checks", "checks.json"], { cwd }).status).toBe(0);
});

test.each([
  [["suggest", "--report", "report.json", "--redact"], "--redact cannot change a stored report"],
  [["chek", examplePath], 'Did you mean "check"?'],
  [["--redact", "suggest", examplePath], "Put the command before its flags"],
  [[examplePath, "--per-table", "tables.json"], "--per-table is for several tables"],
])("%j is refused with its cause", (args, message) => {
  expect(tabsight(args, { cwd: scratchFolder() })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
