import { expect, test } from "vitest";
import { csv, range, seededRandom } from "../../support/tables.js";
import { find, normals, planted, rowsBehind } from "./find.js";

test("far values at both ends are named, with their rows", async () => {
  const source = { x: planted(normals(2000, 50, 5), { 7: 400, 900: 410, 1500: -300, 20: Infinity }) };
  const [finding] = await find("outlier", source);
  expect(finding.evidence).toMatchObject({ rows: 1999, exceptions: 3, values: [410, 400, -300] });
  expect(await rowsBehind(source, finding)).toEqual([7, 900, 1500]);
});

test("the examples are the first far rows, whether or not the far values repeat", async () => {
  for (const far of [
    { 900: 410, 7: 400, 30: 405 },
    { 900: 400, 7: 400, 30: 400, 12: null },
  ]) {
    const [{ evidence }] = await find("outlier", { x: planted(normals(2000, 50, 5), far) });
    expect(evidence.exampleRows).toEqual([7, 30, 900]);
  }
});

test("a short column can have one", async () => {
  const [{ claim }] = await find("outlier", { x: [1, 2, 3, 4, 100] });
  expect(claim).toBe("x has 1 value (100) far from the other 4, which run from 1 to 4.");
});

test("a value that is powers of ten too small is far on the log scale", async () => {
  const [{ evidence }] = await find("outlier", { x: planted(normals(500, 10, 0.7).map(Math.exp), { 5: 0.02 }) });
  expect(evidence.values).toEqual([0.02]);
});

test("a date can be far from the rest", async () => {
  const days = range(100, (row) => new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10));
  const [{ evidence }] = await find("outlier", csv("day", ...planted(days, { 40: "2204-02-10" })));
  expect(evidence.values).toEqual(["2204-02-10"]);
});

test("heavy tails are seldom called outliers", async () => {
  const random = seededRandom(5);
  const tails = [
    (seed) => normals(2000, 0, 1.5, seed).map(Math.exp),
    () => range(2000, () => 1 / (1 - random()) ** 0.7),
    () => range(2000, () => -Math.log(1 - random())),
  ];
  const findings = await Promise.all(range(60, (seed) => find("outlier", { x: tails[seed % 3](seed) })));
  expect(findings.flat().length).toBeLessThanOrEqual(1);
});

test("a placeholder is not an outlier as well", async () => {
  expect(await find("outlier", { x: planted(normals(500, 50, 5), { 7: -999 }) })).toEqual([]);
});

test.each([900, 30_000])("a value that belongs to another group is found among %i rows", async (rows) => {
  const animal = range(rows, (row) => ["cat", "dog", "pony"][row % 3]);
  const weight = normals(rows, 1, 0.05).map((factor, row) => factor * [4, 30, 200][row % 3]);
  const source = { animal, weight: planted(weight, { 300: 31 }) };
  const [finding] = await find("outlier", source);
  expect(finding).toMatchObject({
    columns: ["animal", "weight"],
    evidence: { exampleRows: [300], groups: [{ group: "cat", values: [31] }] },
  });
  expect(await rowsBehind(source, finding)).toEqual([300]);
  expect(await find("outlier", { animal, weight })).toEqual([]);
});

test("Student's tails far from 0 give one in fewer than 8 columns in 100", async () => {
  const student = (seed) => {
    const [top, ...below] = range(4, (at) => normals(200, 0, 1, 4 * seed + at));
    return top.map((value, row) => 500 + (10 * Math.sqrt(3) * value) / Math.hypot(...below.map((part) => part[row])));
  };
  const findings = await Promise.all(range(100, (seed) => find("outlier", { x: student(seed) })));
  expect(findings.flat().length).toBeLessThan(8);
});

test("a leap to many times as far as the rest is one, even from a skewed column", async () => {
  const mass = normals(60, 0, 0.6).map((value) => 20 + 50 * Math.exp(value));
  expect((await find("outlier", { mass: planted(mass, { 15: 1358 }) }))[0].evidence.values).toEqual([1358]);
});

test("among very few rows it is only a note", async () => {
  expect((await find("outlier", { x: [1, 2, 3, 4, 100] }))[0].severity).toBe("note");
});

test("a bunch of values far beyond a heavy tail is found", async () => {
  const x = planted(
    range(300, (row) => 10 * (300 / (row + 1))),
    { 100: 13_000, 150: 14_000, 200: 15_000 },
  );
  expect((await find("outlier", { x }))[0].evidence.count).toBe(3);
});

test("one far id is a note, and a second series of ids is nothing", async () => {
  const ids = range(1000, (row) => row + 1);
  expect((await find("outlier", { id: [...ids, 9_999_123] })).map(({ severity }) => severity)).toEqual(["note"]);
  expect(await find("outlier", { id: [...ids, ...range(6, (row) => 90_001 + row)] })).toEqual([]);
});
