import { expect, test } from "vitest";
import { tabsight } from "../support/run-command.js";

const input = "name,n\n\u001b[2Jx,1\n";
const onScreen = { NODE_OPTIONS: "--import=data:text/javascript,process.stdout.isTTY=true" };

test("a cleaned cell's escape code is spelled out on a screen, and kept in a pipe", () => {
  expect(tabsight(["clean"], { input, env: onScreen }).stdout).toBe("name,n\n\\u001b[2Jx,1\n");
  expect(tabsight(["clean"], { input }).stdout).toBe(input);
});

test("a binary table is not written to a screen", () => {
  expect(tabsight(["clean", "--to", "parquet"], { input, env: onScreen })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("Name a file with -o"),
  });
});

test("--audit - puts the audit on stdout", () => {
  const { stdout } = tabsight(["clean", "--audit", "-", "--format", "json"], { input });
  expect(JSON.parse(stdout).after.rowCount).toBe(1);
});
