import { expect, test } from "vitest";
import { range } from "../../support/tables.js";
import { find, planted, rowsBehind } from "../values/find.js";
import { claims, draws, rounded } from "./draws.js";

const { column, amounts, whole, blanked, random } = draws(600);
const [a, b, c, quantity] = [amounts(), amounts(), amounts(), whole(1, 40)];
const rate = whole(0, 30).map((percent) => percent / 100);
const base = { a, b, c, quantity, rate };

test.each([
  ["y = a + b", (row) => a[row] + b[row]],
  ["y = a + b - c + 5", (row) => a[row] + b[row] - c[row] + 5],
  ["y = 2 × a", (row) => 2 * a[row]],
  ["y = 1.8 × a + 32", (row) => 1.8 * a[row] + 32],
  ["y = 1.609344 × a", (row) => 1.609344 * a[row]],
  ["y = 0.45359237 × a", (row) => 0.45359237 * a[row]],
  ["y = a + 123456789", (row) => rounded(a[row] + 123456789, 2)],
  ["y = a + b + 123456.78", (row) => a[row] + b[row] + 123456.78],
  ["y = 0.2 × a + 0.3 × b + 0.5 × c", (row) => 0.2 * a[row] + 0.3 * b[row] + 0.5 * c[row]],
  ["y = (a + b + c) / 3", (row) => (a[row] + b[row] + c[row]) / 3],
  ["y = a × quantity", (row) => a[row] * quantity[row]],
  ["y = a²", (row) => a[row] * a[row]],
  ["y = a / b", (row) => a[row] / b[row]],
  ["y = a / b²", (row) => a[row] / b[row] / b[row]],
  ["y = a / (a + b)", (row) => a[row] / (a[row] + b[row])],
  ["y = 100 × a / (a + b)", (row) => (100 * a[row]) / (a[row] + b[row])],
  ["y = (a - b) / b", (row) => (a[row] - b[row]) / b[row]],
  ["y = a × quantity + c", (row) => a[row] * quantity[row] + c[row]],
  ["y = a × quantity × (1 - rate)", (row) => a[row] * quantity[row] * (1 - rate[row])],
  ["y = a × rate to within 0.005", (row) => rounded(a[row] * rate[row], 2)],
  ["y = a + b to within 0.5", (row) => Math.round(a[row] + b[row])],
  ["y = a + b to within 1", (row) => Math.floor(a[row] + b[row])],
])("%s is stated as such", async (formula, valueAt) => {
  expect(await claims("identity", { ...base, y: column(valueAt) })).toEqual([`${formula} in all 600 rows.`]);
});

test("a divisor keeps its brackets whatever its columns are called", async () => {
  const table = { "(w)": a, h: b, c, y: column((row) => c[row] / a[row] / b[row]) };
  expect(await claims("identity", table)).toEqual(["y = c / ((w) × h) in all 600 rows."]);
});

test("a rounded percentage is the computed column, though its part is nearly a product too", async () => {
  const made = draws(500, 3);
  const [part, all] = [made.whole(1, 900), made.whole(1, 900)];
  const table = { part, all, percent: made.column((row) => rounded((100 * part[row]) / all[row], 1)) };
  expect(await claims("identity", table)).toEqual(["percent = 100 × part / all to within 0.05 in all 500 rows."]);
});

test("a formula between numbers too long to test to their last digit says so", async () => {
  const start = BigInt64Array.from(column((row) => 2n ** 60n + BigInt(Math.round(a[row] * 100)) * 2n ** 40n));
  const end = start.map((value, row) => value + BigInt(row === 599));
  expect(await claims("identity", { start, end })).toEqual([expect.stringContaining("to within rounding")]);
});

test.each([
  ["y = a + b + k", (row) => a[row] + b[row] + 735],
  ["y = a × k", (row) => a[row] * 735],
  ["y = a / k", (row) => a[row] / 735],
])("%s names its constant column, whose cell stays out of a redacted report", async (formula, valueAt) => {
  const table = { a, b, k: column(() => 735), y: column(valueAt) };
  const found = await find("identity", table, { redact: true });
  expect(JSON.stringify(found.map(({ claim, evidence }) => [claim, evidence]))).not.toMatch(/735|0\.00136/);
  expect(found.map(({ evidence }) => evidence.formula)).toEqual([formula]);
});

test("a balance that pays a constant fee names it", async () => {
  let sum = 0;
  const balance = column((row) => (sum = rounded(sum + a[row] - b[row] - 35, 2)));
  const found = await claims("identity", { credit: a, debit: b, fee: column(() => 35), balance });
  expect(found).toEqual(["balance = the previous balance + credit - debit - fee in all 599 complete rows."]);
});

test("32-bit floats hold to within their rounding", async () => {
  const [x, z] = [Float32Array.from(column(random)), Float32Array.from(column(random))];
  const found = await claims("identity", { x, z, y: x.map((value, row) => value + z[row]) });
  expect(found).toEqual(["y = x + z to within rounding in all 600 rows."]);
});

test("a few bad rows are named, among missing values and placeholders", async () => {
  const total = planted(
    column((row) => rounded(a[row] + b[row], 2)),
    { 3: 1e9, 200: 0.5, 599: 77 },
  );
  const spoil = (values, hole, every) => values.map((value, row) => (row % every === 1 ? hole : value));
  const table = { a: spoil(a, null, 10), b: spoil(b, -999, 25), c: blanked(c, 0.9), total };
  const [finding] = await find("identity", table);
  expect(finding.claim).toBe("total = a + b in all but 3 of 528 complete rows.");
  expect(finding).toMatchObject({ severity: "warning", evidence: { masked: ["b"] } });
  expect(await rowsBehind(table, finding, { breaking: true })).toEqual([3, 200, 599]);
});

test("a term that is rarely anything but 0 is part of the sum", async () => {
  const refund = column((row) => (row % 150 === 7 ? row : 0));
  const found = await claims("identity", { a, b, refund, y: column((row) => a[row] + b[row] + refund[row]) });
  expect(found).toEqual(["y = a + b + refund in all 600 rows."]);
});

test("the evidence holds the formula as data", async () => {
  const [{ columns, evidence }] = await find("identity", { y: column((row) => a[row] * b[row] + 2 * c[row]), a, b, c });
  expect(columns).toEqual(["a", "b", "c", "y"]);
  expect(evidence).toMatchObject({ formula: "y = a × b + 2 × c", divisor: [], tolerance: 0 });
  expect(evidence.terms).toContainEqual({ weight: 1, factors: [0, 1] });
  expect(evidence.terms).toContainEqual({ weight: 2, factors: [2] });
});

test("a short duration between two times is found, in its unit", async () => {
  const [starts, seconds] = [whole(0, 3e7), whole(1, 90)];
  const at = (offset) => new Date(Date.UTC(2024, 0, 1) + offset * 1000);
  const table = { start: starts.map(at), end: column((row) => at(starts[row] + seconds[row])), seconds };
  expect(await claims("identity", table)).toEqual(["seconds = end - start, in seconds, in all 600 rows."]);
});

test("a running balance follows from the row before", async () => {
  let sum = 0;
  const balance = column((row) => (sum = rounded(sum + a[row] - b[row], 2)));
  const found = await claims("identity", { credit: a, debit: b, balance });
  expect(found).toEqual(["balance = the previous balance + credit - debit in all 599 complete rows."]);
});

test("flags of which one is always set add up to 1", async () => {
  const choice = whole(0, 2);
  const [red, green, blue] = range(3, (level) => choice.map((chosen) => Number(chosen === level)));
  expect(await claims("identity", { red, green, blue })).toEqual([
    expect.stringMatching(/^\w+ \+ \w+ \+ \w+ = 1 in all 600 rows/),
  ]);
});

test("overlapping sums are stated as a basis of the shortest", async () => {
  const add = (x, y) => column((row) => rounded(x[row] + y[row], 2));
  const d = amounts();
  const [left, right] = [add(a, b), add(c, d)];
  const found = await claims("identity", { all: add(left, right), left, right, a, b, c, d });
  expect(found.map((claim) => claim.split(" in ")[0]).sort()).toEqual([
    "all = left + right",
    "left = a + b",
    "right = c + d",
  ]);
});

test("columns that only move together have no identity", async () => {
  const near = column((row) => rounded(a[row] * quantity[row] * (1 + random() / 200), 2));
  const twin = column((row) => rounded(b[row] + random() * 3, 2));
  expect(await claims("identity", { ...base, near, twin })).toEqual([]);
});

test.each([
  [200, 400],
  [1500, 60],
])("a sum, a product and a multiple are found among %i columns", async (columnCount, rowCount) => {
  const wide = draws(rowCount);
  const table = Object.fromEntries(range(columnCount, (at) => [`c${at}`, wide.amounts()]));
  table.sum = wide.column((row) => table.c17[row] + table.c150[row]);
  table.product = wide.column((row) => table.c3[row] * table.c199[row]);
  table.triple = table.c80.map((value) => 3 * value);
  const formulas = (await find("identity", table)).map(({ evidence }) => evidence.formula);
  expect(formulas.sort()).toEqual(["product = c3 × c199", "sum = c17 + c150", "triple = 3 × c80"]);
});
