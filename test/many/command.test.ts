import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tableNames } from "../../ts/cli/many-tables.js";
import { manyToDigest, manyToMarkdown } from "../../ts/many/many-text.js";
import { tabsight } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";
import { csv } from "../support/tables.js";

test.each([
  [
    ["a/orders.csv.gz", "https://user:secret@example.com/shops.parquet?token=secret", "-"],
    ["orders", "shops", "stdin"],
  ],
  [
    ["sales.csv", "sales.json"],
    ["sales.csv", "sales.json"],
  ],
  [
    ["2023/sales.csv", "2024/sales.csv"],
    ["2023/sales", "2024/sales"],
  ],
])("the tables of %j are named %j", (operands, names) => {
  expect(tableNames(operands)).toEqual(names);
});

test("several files are several tables, with their links first", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "shops.csv"), csv("id,town", "1,Delft", "2,Bergen", "3,Cádiz"));
  writeFileSync(join(cwd, "sales.csv"), csv("shop_id,sum", "1,5", "1,6", "2,7", "3,8", "3,9", "9,1"));
  const run = (...flags) => tabsight(["shops.csv", "sales.csv", ...flags], { cwd }).stdout;
  expect(run()).toMatch(/^2 tables with 1 link.*sales.shop_id refers to shops.id.*It breaks at line 7/s);
  expect(Object.keys(JSON.parse(run("-f", "json")).tables)).toEqual(["shops", "sales"]);
  expect(JSON.parse(run("--concat", "--no-cache", "-f", "json")).overview.rowCount).toBe(9);
  expect(tabsight(["shops.csv", "./shops.csv"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("twice"),
  });
});

test.each([manyToMarkdown, manyToDigest])("%o refuses another kind of result", (write) => {
  expect(() => write({ schemaVersion: 1, findings: [] })).toThrow("not a report on several tables");
});
