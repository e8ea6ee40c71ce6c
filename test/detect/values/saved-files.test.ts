import { describe, expect, test } from "vitest";
import { VALUE_DETECTORS } from "../../../ts/detect/values/detectors.js";
import { profile } from "../../../ts/index.js";
import { csv, range } from "../../support/tables.js";
import { find, rowsBehind, wholeNormals } from "./find.js";

const detectors = [...VALUE_DETECTORS.map(({ id }) => id), "key"];
const sum = (values) => values.reduce((total, value) => total + value);
const [units, cents] = [wholeNormals(60, 40, 9), wholeNormals(60, 250_000, 60_000, 2)];
const dollars = (value) => `"$${(value / 100).toLocaleString("en-US", { minimumFractionDigits: 2 })}"`;

describe("totals-row", () => {
  const day = (row) => new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
  const lines = range(60, (row) => `${day(row)},${units[row]},${dollars(cents[row])}`);
  const totals = `${sum(units)},${dollars(sum(cents))}`;

  test("the row is named, and no other finding comes of it", async () => {
    const source = csv("day,units,sales", ...lines, `Total,${totals}`);
    const [clean, report] = await Promise.all(
      [csv("day,units,sales", ...lines), source].map((file) => profile(file, { workers: 0, detectors })),
    );
    const [first, ...others] = report.findings;
    expect(first.claim).toBe(
      'The last row ("Total") holds the totals of the other 60 rows in units and sales, so any sum over the table counts everything twice.',
    );
    expect(await rowsBehind(source, first)).toEqual([60]);
    expect(clean.findings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(others.map(({ kind }) => kind)));
    expect(report.columns.map(({ role }) => role)).toEqual(["time", "measure", "measure"]);
  });

  test.each([
    ["first", 0],
    ["between", 20],
    ["last", 60],
  ])("it needs no label, and may come %s", async (place, row) => {
    const [{ evidence }] = await find("totals-row", csv("a,b,c", ...lines.toSpliced(row, 0, `,${totals}`)));
    expect(evidence).toMatchObject({ place, exampleRows: [row] });
  });

  test("rounded terms and terms of both signs add up too", async () => {
    const change = cents.map((value) => (value - 255_000) / 700);
    const rounded = [...change, sum(change)].map((value) => Number(value.toFixed(2)));
    expect(await find("totals-row", { change: rounded })).toHaveLength(1);
  });

  test("a small count that equals the rest by chance is none, nor is a row that is only called one", async () => {
    expect(await find("totals-row", { goals: [1, 0, 2, 1, 3, 7] })).toEqual([]);
    expect(await find("totals-row", csv("firm,staff", "Aker,12", "Borg,30", "Cato,7", "Total,95"))).toEqual([]);
  });
});

describe("wrong-type", () => {
  const report = (source, options = {}) => profile(source, { detectors: ["wrong-type"], workers: 0, ...options });

  test.each([
    [["$1,200.50", "-$5.00", "$30.00", "($25.50)"], 300],
    [["$250", "($100)", "$30", "($20)"], 40],
    [["12%", "7.5%", "-1.5%", "2%"], 5],
    [["1.200,50 €", "3,25 €", "0,25 €", "4,00 €"], 302],
    [["3 kg", "12 kg", "4.5 kg", "0.5 kg"], 5],
  ])("%j are numbers with a unit, and get statistics", async (cells, mean) => {
    const { findings, columns } = await report(csv("id,x", ...cells.map((cell, row) => `${row},"${cell}"`)));
    expect([findings[0].evidence.holds, columns[1].type, columns[1].mean]).toEqual(["amounts", "string", mean]);
  });

  test.each([[["$5", "€6", "$7", "€8"]], [["12%", "0.12", "13%", "14%"]], [["3A", "4A", "5A", "6A"]]])(
    "%j are not in one unit",
    async (x) => {
      const { findings, columns } = await report({ x });
      expect([findings, columns[0].mean]).toEqual([[], undefined]);
    },
  );

  test("JSON strings that are all quantities are reported, and ids and postal codes are not", async () => {
    const records = range(60, (row) =>
      JSON.stringify({ id: `${row + 1}`, zip: `${90_000 + units[row] * 97}`, price: `${cents[row] / 100}` }),
    );
    const { findings, columns } = await report(csv(...records));
    expect(findings.map(({ columns, evidence }) => [columns, evidence.holds])).toEqual([[["price"], "numbers"]]);
    expect(columns[2].mean).toBeCloseTo(sum(cents) / 6000);
    expect((await report(csv(...records), { read: { types: { price: "float" } } })).findings).toEqual([]);
  });

  test("a CSV column that is declared text stays text", async () => {
    expect((await report(csv("x", ...cents), { read: { types: { x: "string" } } })).findings).toEqual([]);
  });

  test.each([
    ["days", range(90, (row) => 45_292 + row)],
    ["working days", range(90, (row) => 35_000 + row).filter((serial) => serial % 7 > 1)],
    ["months", range(12, (month) => Date.UTC(1999, month, 1) / 864e5 + 25_569)],
  ])("a spreadsheet's numbers for %s are probably dates", async (_, x) => {
    const [{ evidence }] = (await report({ x })).findings;
    expect(evidence.date).toBe(new Date((x.at(-1) - 25_569) * 864e5).toISOString().slice(0, 10));
  });

  test("salaries and invoice numbers in that range are not", async () => {
    const source = { salary: wholeNormals(300, 44_000, 900), invoice: range(300, (row) => 45_001 + row) };
    expect((await report(source)).findings).toEqual([]);
  });
});
