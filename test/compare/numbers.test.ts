import { expect, test } from "vitest";
import { range } from "../support/tables.js";
import { changesIn, claimsOf, compared, draws, everyNth, kindsOf } from "./changes.js";

const countOf = (cells, isIn) => ({ count: cells.filter(isIn).length, of: cells.length });

test.each([1000, 0.01, 60, -1])("a factor of %d is found on other rows", async (factor) => {
  const { normal } = draws(1);
  const findings = await changesIn(
    normal(800),
    normal(800).map((value) => value * factor),
  );
  expect(findings[0]).toMatchObject({ kind: "scale-change", evidence: { factor } });
});

test("growth is not called a change of unit", async () => {
  const { normal } = draws(8);
  const [{ severity, claim }] = await changesIn(normal(800), normal(800, 170, 17));
  expect([severity, claim]).toEqual(["warning", expect.stringMatching(/^x is multiplied by about 1\.\d+: its mean/)]);
});

test("a change of unit is found where most values are zero", async () => {
  const { normal } = draws(2);
  const sparse = (unit) => normal(4000).map((value, row) => (row % 20 === 0 ? value * unit : 0));
  expect((await changesIn(sparse(1), sparse(100)))[0].evidence.factor).toBe(100);
});

test.each([
  ["a shift", 600, [110, 10], /^x is higher: .* its median went from/],
  ["a shift that doubles the mean", 600, [200, 10], /^x is higher/],
  ["a shift among too many values to list", 40_000, [96, 10], /^x is lower/],
  ["a narrower spread", 2000, [100, 6], /^x is between/],
])("%s is counted on every row", async (_, rows, shape, claim) => {
  const { normal } = draws(3);
  const [before, after] = [normal(rows), normal(rows, ...shape)];
  const findings = await changesIn(before, after);
  expect(claimsOf(findings)).toEqual([expect.stringMatching(claim)]);
  const { min = -Infinity, max, ...evidence } = findings[0].evidence;
  const isIn = (value) => value >= min && value <= max;
  expect(evidence).toMatchObject({ before: countOf(before, isIn), after: countOf(after, isIn) });
});

test("a sure but slight shift is no change, nor is a large one in a few rows", async () => {
  const { normal } = draws(4);
  expect(await changesIn(normal(50_000), normal(50_000, 101))).toEqual([]);
  expect(await changesIn(normal(8), normal(8, 108))).toEqual([]);
});

test("values past the old minimum are counted and shown", async () => {
  const { normal } = draws(5);
  const [before, after] = [normal(3000), normal(3000).map((value, row) => (row % 100 === 0 ? -value : value))];
  const findings = await changesIn(before, after);
  expect(kindsOf(findings)).toEqual(["range-change"]);
  const endBefore = Math.min(...before);
  expect(findings[0].evidence).toMatchObject({
    end: "min",
    endBefore,
    after: countOf(after, (value) => value < endBefore),
  });
  expect(findings[0].exampleCells[0]).toEqual([after[0]]);
});

test("a cap and a pile-up are told apart", async () => {
  const { normal } = draws(6);
  const [capped] = await changesIn(
    normal(2000),
    normal(2000).map((value) => Math.min(value, 110)),
  );
  expect(capped.claim).toMatch(/^x is never above 110 now/);
  const [piled] = await changesIn(normal(2000), everyNth(normal(2000), 10, 101.125));
  expect(piled.claim).toMatch(/^x is exactly 101.125 in 10% of rows, up from none/);
});

test("the next month's dates are a note, and its row numbers are passed over", async () => {
  const month = (start) => ({
    id: range(720, (row) => start + row + 1),
    at: range(720, (row) => new Date(Date.UTC(2024, 3, 1, start + row))),
  });
  const { findings, coverage } = await compared(month(0), month(720));
  expect(findings.map(({ kind, severity }) => [kind, severity])).toEqual([["period-change", "note"]]);
  expect(coverage).toContainEqual(expect.objectContaining({ pass: "serial-columns", columns: ["id"] }));
});

test("the chart has both tables' shares of the same bins", async () => {
  const { normal } = draws(7);
  const tables = [normal(500), normal(500, 140)];
  const { edges, shares } = (await compared({ x: tables[0] }, { x: tables[1] })).columns[0].chart;
  expect(edges.length).toBeLessThanOrEqual(33);
  const binned = (cells) =>
    edges.slice(1).map((high, bin) => countOf(cells, (x) => x >= edges[bin] && x < high).count / 500);
  expect(shares).toEqual(tables.map(binned));
});
