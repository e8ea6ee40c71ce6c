import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { groupBy } from "../../ts/detect/group-by.js";
import { check, profile, suggestChecks } from "../../ts/index.js";
import { draws } from "../detect/structure/draws.js";
import { planted } from "../detect/values/find.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { csv, examplePath, orders, range } from "../support/tables.js";

const checksOf = async (source, options) =>
  JSON.parse(JSON.stringify(suggestChecks(await profile(source, { workers: 0, ...options }))));

const failuresOf = async (source, checks) =>
  (await check(source, checks, { workers: 0 })).results
    .filter(({ passed }) => !passed)
    .map(({ description }) => description);

/** A file with a seeded choice of awkward columns. */
function untidyFile(seed) {
  const rowCount = [0, 1, 7, 60, 400][seed % 5];
  const { column, whole, amounts, labels, blanked, random } = draws(rowCount, seed);
  const spoilt = (values, cell, share) => values.map((value) => (random() < share ? cell : value));
  const [a, b, town] = [whole(1, 900), amounts(), whole(0, 11)];
  const day = (row) =>
    new Date(Date.UTC(2024, 0, 1 + row + (seed % 3 === 0 && row > 9 ? 4 : 0))).toISOString().slice(0, 10);
  const columns = [
    column(day),
    column((row) => `K${String(row % 397).padStart(4, "0")}`),
    spoilt(a, -999, 0.04),
    spoilt(b, "broken", 0.01),
    spoilt(
      column((row) => (a[row] + b[row]).toFixed(2)),
      3,
      0.005,
    ),
    town.map((at) => `town ${at}`),
    spoilt(
      town.map((at) => `r${at % 3}`),
      "?",
      0.05,
    ),
    blanked(labels("0", 40), random()),
    spoilt(whole(0, 1), "NA", 0.1),
    spoilt(amounts(1e-3, 7), "Infinity", seed % 2 ? 0.02 : 0),
  ].filter((_, at) => at === 0 || random() < 0.85);
  return csv(
    columns.map((_, at) => `c${at}`).join(),
    ...column((row) => columns.map((cells) => cells[row] ?? "").join()),
  );
}

test.each(range(25))("every check suggested for untidy file %i passes on it", async (seed) => {
  const source = untidyFile(seed);
  const options = [{}, { redact: true }, { budget: "quick" }][Math.max(0, (seed % 4) - 1)];
  expect(await failuresOf(source, await checksOf(source, options))).toEqual([]);
});

test("checks from one table pass on its like, and catch what is then broken", async () => {
  const [checks, next] = [await checksOf(orders(500)), orders(500, 2)];
  expect(await failuresOf(next, checks)).toEqual([]);
  const broken = {
    ...next,
    id: planted(next.id, { 4: next.id[3], 5: "ord 5" }),
    city: planted(next.city, { 9: "Oslo" }),
    tax: planted(next.tax, { 1: -5, 2: null }),
  };
  expect(await failuresOf(broken, checks)).toEqual([
    "id matches [A-Z]+-[0-9]+",
    expect.stringMatching(/^city is "Bergen"/),
    "tax is not missing",
    "tax is from 0 to 2700",
    "gross = net + tax",
    "id identifies a row",
  ]);
});

test("the example's checks hold its key, its sum, its dependency and its cadence", async () => {
  const kinds = (await checksOf(examplePath)).rules.map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(["key", "identity", "dependency", "cadence", "values", "range"]));
});

describeWithSharedData("real tables", () => {
  test("under 1 in 100 of the checks from one month of bike hires fail on the next", async () => {
    const [header, ...lines] = readFileSync(sharedPath("tables/bike_hour.csv"), "utf8")
      .trim()
      .split(/\r\n?|\n/);
    const byMonth = groupBy(lines, (line) => String(line.split(",").slice(3, 5)));
    const months = byMonth.slice(0, 7).map((rows) => csv(header, ...rows));
    const checks = await Promise.all(months.slice(0, -1).map((month) => checksOf(month)));
    const failures = await Promise.all(checks.map((document, at) => failuresOf(months[at + 1], document)));
    expect(100 * failures.flat().length).toBeLessThan(checks.flatMap(({ rules }) => rules).length);
  });
});
