import { expect, test } from "vitest";
import { profile } from "../../ts/index.js";
import { csv } from "../support/tables.js";

const quickLook = (lines, read) => profile(csv(...lines), { detectors: [], workers: 0, read });
const shapeOf = ({ columns }) => columns.map(({ name, type, missing }) => `${name} ${type} ${missing}`);

test.each([
  ["single spaces", ["name age", "Ann 31", "Bo 4", "Cy 100"]],
  ["aligned columns", ["# survey", "  name   age", "  Ann     31  ", '  "B o"    4', "  Cy     100 "]],
])("a file with %s is a table, and its record reads it again", async (_, lines) => {
  const report = await quickLook(lines);
  expect([shapeOf(report), report.overview.rowCount]).toEqual([["name string 0", "age integer 0"], 3]);
  expect((await quickLook(lines, report.source.read)).columns).toEqual(report.columns);
});

test("two spaces hold an empty field where that makes the rows even", async () => {
  const report = await quickLook(["a b c", "1 2 3", "4  6", "7 8 9"]);
  expect(shapeOf(report)).toEqual(["a integer 0", "b integer 1", "c integer 0"]);
});

test.each([
  [["full name", "Ann Lee", "Bo Chen", "Cy Diaz"]],
  [["address", "12 Main St", "4 Oak Rd", "9 Elm Ave"]],
  [["31 Jan 2024", "1 Feb 2024", "2 Feb 2024"]],
  [["net amount", "1 234", "12 500", "3 000"]],
])("%j is one column", async (lines) => {
  expect((await quickLook(lines)).columns).toHaveLength(1);
});
