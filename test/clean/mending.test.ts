import { expect, it } from "vitest";
import { mendingOf } from "../../ts/clean/audit/mending.js";
import { clean } from "../../ts/clean/clean.js";
import { profile } from "../../ts/profile/profile.js";
import { range } from "../support/tables.js";

const id = range(200, (row) => row + 1);
const amount = (row) => 20 + ((row * 37) % 101) / 4;
const city = (row) => ["Bergen", "Delft", "Porto"][row % 3];

it.each([
  ["sentinel", "missingValues", { id, x: range(200, (row) => (row % 20 === 0 ? -999 : amount(row))) }],
  ["stray-values", "cast", { id, x: range(200, (row) => (row === 7 ? "apple" : String(amount(row)))) }],
  ["missing", "dropEmptyColumns", { id, x: range(200, () => null) }],
  ["missing", "impute", { id, x: range(200, (row) => (row % 2 ? null : amount(row))) }],
  ["duplicate-rows", "dropDuplicates", { id: [...id, 5, 9], x: [...id, 5, 9].map(amount) }],
  ["spelling-variants", "trim", { id, x: range(200, (row) => city(row) + (row % 25 ? "" : " ")) }],
  ["spelling-variants", "stringCase", { id, x: range(200, (row) => (row % 25 ? city(row) : "BERGEN")) }],
])("a finding of %s is gone once %s has run", async (kind, step, source) => {
  const findingIn = async (table) => (await profile(table)).findings.find((finding) => finding.kind === kind);
  const mending = mendingOf(await findingIn(source), source.id.length);
  expect(mending.step).toBe(step);
  expect(await findingIn((await clean(source, mending.options)).table)).toBeUndefined();
});
