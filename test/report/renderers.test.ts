import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { profile, toDigest, toHtml, toMarkdown } from "../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { csv, examplePath, orders, range } from "../support/tables.js";

const schema = JSON.parse(readFileSync(new URL("../../schema/report.schema.json", import.meta.url), "utf8"));
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
const schemaErrors = (report) => (validate(report) ? [] : validate.errors);

test("a report fits the published schema, and a damaged one does not", async () => {
  const report = await profile(orders(3000), { target: "coastal" });
  expect(schemaErrors(report)).toEqual([]);
  const identity = report.findings.find(({ kind }) => kind === "identity");
  expect(schemaErrors({ ...report, findings: [{ ...identity, kind: "gap" }] })).not.toEqual([]);
});

describeWithSharedData("real tables' reports", () => {
  const files = [
    "bike_hour",
    "adult_train",
    "telco_churn",
    "penguins_raw",
    "nyc_weather",
    "co2_mm_mlo",
    "us_employment",
    "country_codes",
  ];
  test.each(files)("%s fits the schema, redacted or not", async (file) => {
    for (const redact of [false, true])
      expect(schemaErrors(await profile(sharedPath(`tables/${file}.csv`), { redact }))).toEqual([]);
  });
});

test("a stored report renders as a fresh one does", async () => {
  const report = await profile(examplePath);
  const stored = JSON.parse(JSON.stringify(report));
  expect([toMarkdown(stored), toDigest(stored), await toHtml(stored)]).toEqual([
    toMarkdown(report),
    toDigest(report),
    await toHtml(report),
  ]);
});

test("what is no report, or is from a later release, is refused", async () => {
  expect(() => toMarkdown({})).toThrow("not a tabsight report");
  expect(() => toDigest({ schemaVersion: 2 })).toThrow("Upgrade tabsight");
});

test("the digest keeps within every budget, and says what it left out", async () => {
  const report = await profile(examplePath);
  for (const budget of range(400, (step) => step * 7))
    expect(toDigest(report, budget).length).toBeLessThanOrEqual(budget);
  expect(toDigest(report, 700)).toContain(report.findings[0].claim);
  expect(toDigest(report, 700)).toMatch(/\d+ findings left out/);
  expect(toDigest(report, 100_000)).not.toContain("left out");
});

test("names and cells stay text in Markdown", async () => {
  const cells = ["</script><i>y</i>", "a|b", "[x](http://e.example)", "\u001b[31m", "*bold*"];
  const markdown = toMarkdown(
    await profile(Object.fromEntries(cells.map((cell, at) => [`<b>${at}</b>`, [cell, cell]]))),
  );
  for (const shown of [
    "&lt;b&gt;0&lt;/b&gt;",
    "&lt;/script&gt;",
    "a\\|b",
    "\\[x\\](http\\://",
    "\\\\u001b",
    "\\*bold\\*",
  ]) {
    expect(markdown).toContain(shown);
  }
  expect(markdown).not.toMatch(/[<>]/);
  expect(markdown).not.toContain("\u001b");
});

test("a person is shown the file's line, and a program the position", async () => {
  const lines = [
    "Monthly export",
    "",
    "n,note",
    ...range(200, (row) => `${row === 150 ? "oops" : row * 3},"two\nlines ${row % 3}"`),
  ];
  const report = await profile(csv(...lines));
  expect(report.findings.find(({ kind }) => kind === "stray-values").evidence.exampleRows).toEqual([150]);
  expect(toMarkdown(report)).toContain("line 304");
});

test("the headline says what a row is, and a row number does not say it", async () => {
  const size = range(200, (row) => (row * 37) % 11);
  const headlineOf = async (columns) => (await profile({ ...columns, size })).overview.headline;
  expect(await headlineOf({ order: range(200, (row) => `A-${(row * 7919) % 1009}`) })).toContain(
    "Each row is one order.",
  );
  expect(await headlineOf({ n: range(200) })).toContain("Rows are numbered by n.");
});
