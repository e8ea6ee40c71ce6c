import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import { profile } from "../../ts/index.js";
import { csv, range } from "../support/tables.js";

const cardOf = async (values) => (await profile({ x: values })).columns[0];
const cardOfLines = async (...lines) => (await profile(csv("x", ...lines))).columns[0];

test("603 ids are 603 distinct values, and a key", async () => {
  const { columns, findings } = await profile({ id: range(603, (row) => row + 1), kind: range(603, (row) => row % 2) });
  expect(columns[0]).toMatchObject({ distinct: 603, sorted: "ascending", min: 1, max: 603 });
  expect(findings).toContainEqual(expect.objectContaining({ kind: "key", columns: ["id"] }));
});

test.each([[[1, 2, 3, 4, 100]], [[100, 3, 1, 4, 2]], [[100, 4, 3, 2, 1]]])(
  "the quartiles of %j are 2, 3 and 4",
  async (values) => {
    expect((await cardOf(values)).quantiles).toMatchObject({ p25: 2, p50: 3, p75: 4 });
  },
);

test("infinities are counted apart", async () => {
  expect(await cardOf([1, 2, 3, Infinity, -Infinity])).toMatchObject({
    infinite: 2,
    mean: 2,
    sd: 1,
    min: 1,
    max: 3,
    distinct: 5,
  });
});

test("NaN is missing, and the two zeros are one value", async () => {
  const card = await cardOf(Float64Array.of(Number.NaN, 3, 1, 2, Number.NaN, 0, -0));
  expect(card).toMatchObject({ missing: 2, nan: 2, distinct: 4, zeros: 2, negatives: 0, min: 0 });
  expect(card.top[0]).toEqual({ value: 0, count: 2 });
});

test("integers past 2^53 keep every digit", async () => {
  const card = await cardOfLines("9007199254740992", "9007199254740993", "9007199254740993");
  expect(card).toMatchObject({ type: "integer", distinct: 2, min: "9007199254740992", max: "9007199254740993" });
  expect(card.quantiles.p50).toBe("9007199254740993");
  expect(card.sd).toBeCloseTo(Math.sqrt(1 / 3));
});

test("unsigned integers past 2^63 order as numbers", async () => {
  const card = await cardOf(BigUint64Array.of(2n ** 64n - 1n, 1n, 2n ** 63n));
  expect(card).toMatchObject({ distinct: 3, missing: 0, min: 1, max: "18446744073709551615" });
});

test.each([
  [1234567890123456789n, "12345678901234567.89"],
  [123456789012345678901234567891n, "1234567890123456789012345678.91"],
])("a decimal(38,2) is numeric, with an exact maximum (%s)", async (largest, max) => {
  const words = [10n, 20n, largest, largest - 1n].flatMap((value) =>
    range(4, (word) => Number(BigInt.asUintN(32, value >> BigInt(32 * word)))),
  );
  const data = arrow.makeData({ type: new arrow.Decimal(2, 38, 128), length: 4, data: Uint32Array.from(words) });
  const { columns } = await profile(new arrow.Table({ x: arrow.makeVector(data) }));
  expect(columns[0]).toMatchObject({ type: "decimal", distinct: 4, min: 0.1, max });
  expect(columns[0].mean).toBeGreaterThan(1e15);
});

test.each([
  [[1, 1.000001, 1.000002, 1e15], 2],
  [[...range(99, (row) => row + 1), 1e9], 100],
])("a far value stands apart from a readable histogram", async (values, highestEdge) => {
  const { edges, counts, above } = (await cardOf(values)).histogram;
  expect(above).toBe(1);
  expect(edges.at(-1)).toBeLessThanOrEqual(highestEdge);
  expect(counts.length).toBeLessThanOrEqual(26);
  expect(counts.filter(Boolean).length).toBeGreaterThanOrEqual(3);
});

test("a constant has sd 0, an empty column is all missing, and nothing is NaN", async () => {
  const report = await profile(csv("a,b,c", "5,,1", "5,,2"));
  expect(report.columns[0]).toMatchObject({ distinct: 1, sd: 0, sorted: null });
  expect(report.columns[1]).toMatchObject({ missing: 2, distinct: 0, top: [] });
  expect(JSON.parse(JSON.stringify(report))).toStrictEqual(report);
});

test("missing equals missing among duplicate rows", async () => {
  expect((await profile(csv("a,b", ",7", ",7", ",7", "1,8"))).overview.duplicateRows).toBe(2);
});

test("an Arrow column of no rows keeps its type and is no key", async () => {
  const report = await profile(new arrow.Table({ x: arrow.makeVector(new Int32Array(0)) }));
  expect(report.columns[0]).toMatchObject({ type: "integer", distinct: 0, missing: 0 });
  expect(report.findings).toEqual([]);
});

test("lists are opaque, compared for duplicates and named in coverage", async () => {
  const { columns, overview, coverage } = await profile([{ t: [1] }, { t: [] }, { t: null }]);
  expect(columns[0]).toMatchObject({ type: "other", missing: 1, distinct: 2 });
  expect(overview.duplicateRows).toBe(0);
  expect(coverage).toContainEqual(expect.objectContaining({ pass: "opaque-columns", columns: ["t"] }));
});

test("names that objects treat specially are ordinary columns", async () => {
  const { columns } = await profile(csv("index,__proto__,constructor,2024", "1,2,3,4"));
  expect(columns.map(({ name, max }) => [name, max])).toEqual([
    ["index", 1],
    ["__proto__", 2],
    ["constructor", 3],
    ["2024", 4],
  ]);
});

test("text has lengths in letters, shapes and ends in byte order, and no mean", async () => {
  const card = await cardOf(["AB-12", "C-3", "é😀", null]);
  expect(card).toMatchObject({ min: "AB-12", max: "é😀", text: { minLength: 2, maxLength: 5 } });
  expect(card.text.patterns[0]).toEqual({ pattern: "A-9", count: 2 });
  expect(card).not.toHaveProperty("mean");
});

test("dates have a span and a step", async () => {
  const card = await cardOfLines("2024-01-01", "2024-01-08", "2024-01-15", "2024-01-29");
  expect(card).toMatchObject({
    type: "date",
    max: "2024-01-29",
    time: { spanSeconds: 28 * 86_400, stepSeconds: 7 * 86_400 },
  });
});

test("numbers with a stray value still get statistics, and nothing counts as missing", async () => {
  const card = await cardOfLines(...range(999, (row) => 1001 + row), "C2000");
  expect(card).toMatchObject({
    type: "string",
    missing: 0,
    distinct: 1000,
    strays: 1,
    min: 1001,
    max: 1999,
    mean: 1500,
  });
});
