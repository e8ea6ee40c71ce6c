import { describe, expect, test } from "vitest";
import { VALUE_DETECTORS } from "../../../ts/detect/values/detectors.js";
import { profile } from "../../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../../support/shared-data.js";
import { csv, orders, range } from "../../support/tables.js";
import { find, normals, planted, rowsBehind } from "./find.js";

const detectors = VALUE_DETECTORS.map(({ id }) => id);
const findAll = async (source, options = {}) => (await profile(source, { detectors, workers: 0, ...options })).findings;

describe("sorted", () => {
  const scores = normals(100, 50, 10).sort((a, b) => b - a);

  test("the table is sorted by its score, not by its row number", async () => {
    const findings = await find("sorted", { rank: range(100), score: scores });
    expect(findings.map(({ claim }) => claim)).toEqual(["The table is sorted by score, descending."]);
  });

  test("appended rows are the exceptions", async () => {
    const source = { score: [...scores, 60, 41, 55] };
    const [finding] = await find("sorted", source);
    expect(await rowsBehind(source, finding, { breaking: true })).toEqual([100, 101, 102]);
  });

  test("an order that chance could give is not reported", async () => {
    expect(await find("sorted", { x: [1.5, 2.5, 7] })).toEqual([]);
    expect(
      await find("sorted", {
        x: planted(
          range(100, () => 0),
          { 99: 1 },
        ),
      }),
    ).toEqual([]);
  });
});

test("malformed rows come with their lines", async () => {
  const [{ evidence, claim }] = await find("malformed-rows", csv("a,b,c", "1,2,3", "4,5", "6,7,8", "1,2,3,4", "5,6,7"));
  expect(evidence.examples.map(({ line, fields }) => [line, fields])).toEqual([
    [3, 2],
    [5, 4],
  ]);
  expect(claim).toBe("2 of 5 rows do not have the expected 3 fields: 1 with fewer and 1 with more.");
});

test.each([
  ["no rows", csv("a,b"), []],
  ["one row", csv("a,b", "1,x"), []],
  ["only infinities", { a: [Infinity, -Infinity, Infinity] }, []],
  ["nested values", { a: [[1], [], [2, 3]] }, []],
  ["the largest floats", { a: range(40, (row) => (row % 2 ? 1 : -1) * (1.7e308 - row * 1e300)) }, []],
  ["only placeholders", { a: ["?", "?", "?"] }, ["sentinel"]],
  ["nothing present", { a: [null, null] }, ["missing"]],
])("a table with %s gets a sensible report", async (_, source, kinds) => {
  expect((await findAll(source)).map(({ kind }) => kind)).toEqual(kinds);
});

test("renaming, reordering and rescaling columns changes no fact", async () => {
  const table = orders(1500);
  const facts = async (source) =>
    (await findAll(source)).map(({ kind, columns }) => `${kind} ${columns}`.toLowerCase()).sort();
  const moved = Object.entries({ ...table, weight: table.weight.map((value) => value * 1000) }).reverse();
  const before = await facts(table);
  expect(before).toContain("sentinel weight");
  expect(await facts(Object.fromEntries(moved.map(([name, values]) => [name.toUpperCase(), values])))).toEqual(before);
});

test("redacted findings hold no cell", async () => {
  const source = {
    label: planted(
      range(200, () => "Zyzzyva"),
      { 1: "zyzzyva" },
    ),
    same: range(200, () => "Zyzzyva"),
    far: planted(normals(200, 50, 5), { 1: 424242, 2: -9999 }),
    stray: planted(range(200, String), { 1: "Zyzzyva" }),
    code: planted(
      range(200, (row) => `Zyzzyva-${row}`),
      { 1: "Zyzzyva/1" },
    ),
  };
  const findings = await findAll(source, { redact: true });
  expect(new Set(findings.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(7);
  expect(JSON.stringify(findings.map(({ id, ...rest }) => rest))).not.toMatch(/yzzyva|424,?242|-9,?999/);
});

describeWithSharedData("real tables", () => {
  test.each([
    ["bike_hour.csv", "sentinel", "hum", { value: 0, count: 22 }],
    ["adult_train.csv", "sentinel", "column_11", { value: 99999, count: 159 }],
    ["adult_train.csv", "pile-up", "column_1", { value: 90, count: 43 }],
    ["nyc_weather.csv", "outlier", "wind_speed", { count: 1 }],
    ["nyc_weather.csv", "pile-up", "visib", { value: 10, count: 21_847 }],
    ["co2_mm_mlo.csv", "sentinel", "Trend", { value: -1, count: 195 }],
    ["airports.csv", "concentration", "country", { exceptions: 4 }],
    ["recent_grads.csv", "sorted", "Median", { order: "descending" }],
  ])("in %s, %s reports %s", async (file, kind, column, evidence) => {
    const findings = await find(kind, sharedPath(`tables/${file}`));
    expect(findings.find(({ columns }) => columns[0] === column)?.evidence).toMatchObject(evidence);
  });

  test("NA is no placeholder among country codes", async () => {
    const findings = await find("sentinel", sharedPath("tables/country_codes.csv"));
    expect(findings.map(({ evidence }) => [evidence.value, evidence.count])).toEqual([["\u00a0", 94]]);
  });
});

test("another alphabet's order is no sign that rows were appended", async () => {
  const towns = [..."ABCDEFGHIJKLMNOPQR"].flatMap((letter) => [`${letter}aby`, `${letter}oby`]);
  expect(await find("sorted", { town: [...towns, "St. Johns", "Santa Rosa", "Taylor"] })).toEqual([]);
  expect((await find("sorted", { town: [...towns, "Alden", "Taylor"] }))[0].evidence.exceptions).toBe(2);
});
