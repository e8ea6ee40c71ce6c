import { expect, test } from "vitest";
import { csv, range } from "../../support/tables.js";
import { find, normals, planted, rowsBehind, wholeNormals } from "./find.js";

const sentinelsIn = async (x) =>
  (await find("sentinel", { x })).map(({ evidence }) => [evidence.value, evidence.count]);
const everyTwentieth = (values, value) => values.map((kept, row) => (row % 20 ? kept : value));
const labels = range(200, (row) => ["clerk", "nurse", "smith"][row % 3]);
const days = range(200, (row) => new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10));

test.each([
  ["below positive values", -999, normals(200, 5e4, 1e4)],
  ["after a change of unit", -999000, normals(200, 5e4, 1e4)],
  ["far above", 99999, wholeNormals(200, 300, 50)],
  ["inside the range", -999, normals(200, 0, 1000)],
  ["beside a rating scale", 99, range(200, (row) => 1 + (row % 7))],
  ["below ages", -1, wholeNormals(200, 45, 8)],
  ["where no reading could be 0", 0, wholeNormals(200, 120, 15)],
  ["at the end of 16 bits", 32767, wholeNormals(200, 300, 50)],
  ["among labels", "?", labels],
  ["among labels", "Unknown", labels],
  ["among labels", "\u00a0", labels],
])("%s, %j stands for missing", async (_, value, values) => {
  expect(await sentinelsIn(everyTwentieth(values, value))).toEqual([[value, 10]]);
});

test.each([
  ["a count's zeros", wholeNormals(500, 8, 5).map((value) => Math.max(0, value))],
  ["the zeros of an amount that is often nothing", normals(500, 900, 99).map((value, row) => (row % 3 ? value : 0))],
  ["the dearest of prices that end in 9", range(200, (row) => [4.99, 9.99, 19.99, 49.99, 999.99][row % 5])],
  ["the dearest of a few prices", range(200, (row) => [25, 75, 300, 999][row % 4])],
  ["the ends of a range", range(1000, (row) => row - 1).concat(999)],
  ["-1 on a scale", range(300, (row) => (row % 3) - 1)],
  ["NA among country codes", range(200, (row) => ["NA", "DE", "FR", "US"][row % 4])],
  ["a minus beside a plus", range(200, (row) => "+-"[row % 2])],
  ["the surname Null and the answer None", ["Ames", "Null", "Okoye", "None"]],
])("%s: no placeholder is found", async (_, values) => {
  expect(await sentinelsIn(values)).toEqual([]);
});

test("a natural tail beside a placeholder is left alone", async () => {
  const values = planted(everyTwentieth(normals(200, 14, 3), -999), { 1: -1, 2: -0.8 });
  expect(await sentinelsIn(values)).toEqual([[-999, 10]]);
});

test("survey codes beside 99 are placeholders too", async () => {
  const values = planted(
    everyTwentieth(
      range(200, (row) => row % 13),
      99,
    ),
    { 1: 98, 2: 98 },
  );
  expect(await sentinelsIn(values)).toEqual([
    [99, 10],
    [98, 2],
  ]);
});

test("one 9999-12-31 among daily dates is a placeholder, and a series may start in 1970", async () => {
  const [{ evidence }] = await find("sentinel", csv("day", ...days, "9999-12-31"));
  expect(evidence).toMatchObject({ value: "9999-12-31", count: 1, without: { max: days.at(-1) } });
  expect(await find("sentinel", csv("day", ...range(30, (row) => `${1970 + row}-01-01`)))).toEqual([]);
});

test("one placeholder among many distinct names is found, with its row", async () => {
  const source = {
    x: planted(
      range(20_000, (row) => `name${row}x`),
      { 17001: "unknown" },
    ),
  };
  const [finding] = await find("sentinel", source);
  expect(await rowsBehind(source, finding)).toEqual([17_001]);
});

test("the statistics without the placeholder are given", async () => {
  const [{ claim }] = await find("sentinel", { x: [10, 20, -999, 30, 40] });
  expect(claim).toBe(
    "In x, -999 stands for missing in 1 of 5 rows (20%); the real values run from 10 to 40 and average 25, not -180.",
  );
});

test("a word and a number can both stand for missing in text that is otherwise numbers", async () => {
  const source = csv("x", ...planted(wholeNormals(50, 300, 50), { 3: "?", 7: -999, 9: -999 }));
  const findings = await find("sentinel", source);
  const rows = await Promise.all(
    findings.map(async (found) => [found.evidence.value, await rowsBehind(source, found)]),
  );
  expect(new Map(rows)).toEqual(
    new Map([
      ["?", [3]],
      [-999, [7, 9]],
    ]),
  );
});

test("one placeholder in many columns is one finding", async () => {
  const source = Object.fromEntries(range(6, (at) => [`c${at}`, planted(normals(50, 9, 1, at), { [at]: -999 })]));
  const findings = await find("sentinel", source);
  expect(findings.map(({ evidence }) => evidence.count)).toEqual([6]);
  expect(await rowsBehind(source, findings[0])).toEqual(range(6));
});

test("a word in several columns of labels is one finding", async () => {
  const findings = await find("sentinel", { a: everyTwentieth(labels, "?"), b: planted(labels, { 1: "?" }) });
  expect(findings.map(({ evidence }) => evidence.counts)).toEqual([[10, 1]]);
});

test("a 0 is real where a label or another 0 goes with it", async () => {
  const takings = everyTwentieth(wholeNormals(200, 900, 100), 0);
  const open = takings.map((value) => (value === 0 ? "closed" : "open"));
  const visitors = everyTwentieth(wholeNormals(200, 300, 30, 2), 0);
  expect(await sentinelsIn(takings)).toEqual([[0, 10]]);
  expect([await find("sentinel", { takings, open }), await find("sentinel", { takings, visitors })]).toEqual([[], []]);
});

test("a 0 is real where some values come close to it, unless the zeros are one outage", async () => {
  const areas = planted(wholeNormals(200, 1000, 200), { 1: 230, 2: 235, 3: 240 });
  expect(await sentinelsIn(everyTwentieth(areas, 0))).toEqual([]);
  expect(await sentinelsIn(areas.map((area, row) => (row >= 50 && row < 60 ? 0 : area)))).toEqual([[0, 10]]);
});

test("a placeholder's rows are in its chart, inside the real range or among many commoner labels", async () => {
  const [{ chart: histogram }] = await find("sentinel", { x: everyTwentieth(normals(200, 0, 1000), -999) });
  expect(histogram.counts.reduce((rows, count) => rows + count, histogram.below + histogram.above)).toBe(200);
  const jobs = range(200, (row) => `job ${"abcdefghijkl"[row % 12]}`);
  const [{ chart: bars }] = await find("sentinel", { x: planted(jobs, { 3: "?", 9: "?" }) });
  expect(bars.highlighted.map((bar) => [bars.labels[bar], bars.values[bar]])).toEqual([["?", 2]]);
});
