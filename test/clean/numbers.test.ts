import { Decimal, makeData, makeVector, Table, Uint8, vectorFromArray } from "apache-arrow";
import { describe, expect, it } from "vitest";
import { range } from "../support/tables.js";
import { cleaned, cleanedColumn } from "./cleaned.js";

const floats = (values) => values.map((value) => value.toFixed(1));

/** Two decimal places, in 128 bits. */
function decimals(unscaled) {
  const words = BigUint64Array.from(unscaled.flatMap((value) => [value ?? 0n, (value ?? 0n) >> 64n]));
  const nullBitmap = Uint8Array.of(unscaled.reduce((bits, value, row) => bits | (value === null ? 0 : 1 << row), 0));
  const data = new Uint32Array(words.buffer);
  const x = makeVector(makeData({ type: new Decimal(2, 38, 128), length: unscaled.length, nullBitmap, data }));
  return new Table({ id: vectorFromArray(range(unscaled.length)), x });
}

describe("imputation", () => {
  it.each([
    ["mode", ["yes", null, "yes", "no"], true, "boolean"],
    ["mean", [false, null, false, true], false, "boolean"],
    ["mode", [3, null, 1, 3, 1], 1, "integer"],
    ["auto", ["pear", null, "fig"], "fig", "string"],
    ["auto", [1, null, 2, 9], 2, "integer"],
    ["mean", [-1, null, -2], -1.5, "float"],
    ["mean", [0.5, NaN, 1.5, Infinity], 1, "float"],
    ["median", ["2024-01-01", null, "2024-01-05"], "2024-01-03", "date"],
    [
      "mean",
      ["2024-01-01 00:00:00.000000001", null, "2024-01-01 00:00:00.000000003"],
      "2024-01-01T00:00:00.000000002",
      "datetime",
    ],
    ["median", ["9007199254740993", null], "9007199254740993", "integer"],
    ["mean", ["18446744073709551615", null, "18446744073709551613"], "18446744073709551614", "integer"],
  ])("fills by the %s of %j", async (impute, source, fill, expectedType) => {
    const { values, type, action } = await cleanedColumn(source, { impute });
    expect([values[1], type, action("impute").value, action("impute").count]).toEqual([fill, expectedType, fill, 1]);
  });

  it("rounds the fill, and never a value past 2^53", async () => {
    const { values, action } = await cleanedColumn(["9007199254740993", null, "2"], { impute: "median" });
    expect(values).toEqual(["9007199254740993", 4503599627370498, 2]);
    expect(action("impute").rounded).toBe(true);
  });

  it("keeps an integer's width and sign unless the fill is fractional", async () => {
    const table = new Table({ id: vectorFromArray([1, 2, 3, 4]), x: vectorFromArray([1, null, 2, 200], new Uint8()) });
    const typeAfter = async (impute) => {
      const { table: result, audit } = await cleaned(table, { impute });
      return [String((await result.toArrow()).getChild("x").type), audit.actions[0].widenedTo];
    };
    expect([await typeAfter("median"), await typeAfter("mean")]).toEqual([
      ["Uint8", undefined],
      ["Float64", "float"],
    ]);
  });

  it.each([
    [[100n, null, 105n], 1.03],
    [[10n ** 30n + 1n, null, 10n ** 30n + 3n], "10000000000000000000000000000.02"],
    [[-(10n ** 30n) - 1n, null, -1n], "-5000000000000000000000000000.01"],
  ])("fills decimals exactly at their own scale", async (unscaled, fill) => {
    const { columns, types } = await cleaned(decimals(unscaled), { impute: "mean" });
    expect([columns.x[1], types.x]).toEqual([fill, "decimal"]);
  });

  it("gives a tie to the smallest of very many texts", async () => {
    const { values } = await cleanedColumn([null, ...range(17_000, (row) => `k${99_999 - row}`)], { impute: "mode" });
    expect(values[0]).toBe("k83000");
  });

  it("goes by column, and says why it leaves one", async () => {
    const table = { id: [1, 2], A: [1, null], b: ["x", null], c: [1, null] };
    const { rows, audit } = await cleaned(table, { impute: { A: "mean", b: "mean" } });
    expect(rows[1]).toEqual({ id: 2, a: 1, b: null, c: null });
    expect(audit.actions.at(-1)).toMatchObject({ column: "b", reason: "wrong-type" });
  });
});

describe("outliers", () => {
  it("takes its fences from the finite values, and flags an infinity but no null", async () => {
    const { columns, action } = await cleanedColumn([1, 2, 3, 4, Infinity, null], { outliers: "flag" });
    expect(columns.x_outlier).toEqual([false, false, false, false, true, false]);
    expect(action("outliers")).toMatchObject({ lower: -0.5, upper: 5.5, count: 1, flagColumn: "x_outlier" });
  });

  it("clips floats to the fence, and integers to the next whole number outward", async () => {
    expect((await cleanedColumn(floats([1, 2, 3, 100]), { outliers: "clip" })).values).toEqual([1, 2, 3, 65.5]);
    expect(await cleanedColumn([1, 2, 3, 100], { outliers: "clip" })).toMatchObject({
      values: [1, 2, 3, 66],
      type: "integer",
    });
    expect((await cleanedColumn([-100, -3, -2, -1], { outliers: "clip" })).values[0]).toBe(-66);
    expect((await cleaned(decimals([100n, 200n, 300n, 10_001n]), { outliers: "clip" })).columns.x[3]).toBe(65.51);
  });

  it("falls back on the mean deviation where the quartiles are equal", async () => {
    const { action } = await cleanedColumn(floats([...Array(95).fill(0), 1000, 5000, 2, 3, -800]), {
      outliers: "flag",
    });
    expect(action("outliers")).toMatchObject({
      count: 3,
      lower: expect.closeTo(-172.5777, 4),
      upper: expect.closeTo(172.5777, 4),
    });
  });

  it("gives up where that would mark over 5%", async () => {
    const source = [...Array(70).fill(0), ...range(15, (row) => row + 1), ...range(15, (row) => -row - 1)];
    const { values, action } = await cleanedColumn(source, { outliers: "clip" });
    expect([values, action("outliers").reason]).toEqual([source, "no-spread"]);
  });

  it("can go by the mean and standard deviation", async () => {
    const options = { outliers: "clip", outlierMethod: "zscore", outlierFactor: 1 };
    expect((await cleanedColumn(floats([0, 0, 0, 8]), options)).values).toEqual([0, 0, 0, 6]);
  });

  it("gives a flag a name that no column has", async () => {
    const { table } = await cleaned({ x: [1, 2, 3, 100], x_outlier: ["a", "b", "c", "d"] }, { outliers: "flag" });
    expect(table.columnNames).toEqual(["x", "x_outlier", "x_outlier_2"]);
  });
});

it("leaves a placeholder out of fills and fences, and as it is", async () => {
  const source = [null, ...Array(6).fill(-999), ...range(51, (row) => 20 + row)];
  const { values } = await cleanedColumn(source, { impute: "mean", outliers: "clip" });
  expect(values).toEqual([45, ...source.slice(1)]);
});
