import { expect, test } from "vitest";
import { findingRows } from "../../../ts/index.js";
import { range, seededRandom } from "../../support/tables.js";
import { claimsIn, DAY, dayAt, fileOf, findingsIn, HOUR, monthAt, timeAt } from "./series.js";

const random = seededRandom(2);
const without = (list, ...dropped) => list.filter((_, position) => !dropped.includes(position));
const at = (times) => times.map((at) => ({ at }));
const businessDay = (day) => dayAt(day + 2 * Math.floor(day / 5));
const events = (count, days) => range(count, () => Math.floor(random() * days * DAY));

const CADENCES = [
  ["hours", (step) => timeAt(step * HOUR)],
  ["days", dayAt],
  ["business days", businessDay],
  ["weeks", (step) => dayAt(7 * step)],
  ["months", monthAt],
  ["months", (step) => new Date(Date.UTC(2020, step + 1, 0)).toISOString().slice(0, 10)],
  ["months", (step) => new Date(Date.UTC(2020, step, 1, step % 12 > 2 && step % 12 < 10 ? -1 : 0)).toISOString()],
  ["quarters", (step) => monthAt(3 * step)],
  ["years", (step) => monthAt(12 * step)],
  ["periods of 7 minutes", (step) => timeAt(step * 420_000)],
  ["minutes", (step) => timeAt(step * 60_300 + Math.floor(random() * 2000))],
  ["hours", (step) => `${businessDay(Math.floor(step / 8))} ${String(9 + (step % 8)).padStart(2, "0")}:00`],
  ["values", (step) => 5000 + step],
];

test.each(CADENCES)("a run of %s has no gap until some are dropped", async (periods, timeOf) => {
  const times = range(120, timeOf);
  expect(await claimsIn(at(times))).toEqual([]);
  const [gap, ...others] = await findingsIn(at(without(times, 30, 31, 32, 77)), { budget: "quick" });
  expect(gap.claim).toContain(`skips 4 of 120 ${periods}, in 2 gaps; the longest, of 3 ${periods},`);
  expect([gap.evidence.absent, gap.evidence.exampleRows, others]).toEqual([4, [30, 74], []]);
});

test("the first of each month, January to April, has no gap", async () => {
  expect(await claimsIn(at(range(4, monthAt)))).toEqual([]);
});

test.each(["9999-12-31", "2204-01-05", "1900-01-01"])("one far date, %s, opens no gap", async (far) => {
  expect(await claimsIn(at([...range(60, dayAt), far]))).toEqual([]);
});

test.each([30, 100, 300, 1000, 3000, 20_000])("%i random events have no gap, as times or as dates", async (count) => {
  const times = events(count, 365).map(timeAt);
  expect(await claimsIn(at(times))).toEqual([]);
  expect(await claimsIn(at(times.map((time) => time.slice(0, 10))))).toEqual([]);
});

test("days without any of many events are a gap", async () => {
  const times = events(6000, 200)
    .filter((time) => time < 50 * DAY || time >= 53 * DAY)
    .map(timeAt);
  for (const rows of [times, times.map((time) => time.slice(0, 10))]) {
    expect(await claimsIn(at(rows))).toEqual(["at skips 3 of 200 days, between 2024-02-19 and 2024-02-23."]);
  }
});

test("gaps are counted per entity, between its own first and last time", async () => {
  const all = range(90, (row) => ({ shop: "abc"[row % 3], at: dayAt(Math.floor(row / 3)) }));
  const rows = without(all, 2, 5, 31, 34, 60);
  const [gap, panel] = await findingsIn(rows);
  expect(gap.claim).toBe('shop "b" has no rows for 2 days and "a" for 1: 3 of 88 days in all, in 2 gaps.');
  expect(panel.claim).toBe(
    'The table follows each shop (3 in all) over 30 days, from 2024-01-01 to 2024-01-30; "c" starts on 2024-01-03.',
  );
  const resumed = await findingRows(fileOf(rows), gap);
  expect(resumed.rows.map(({ cells }) => cells.shop)).toEqual(["b", "a"]);
});

test("sensors that keep their own clocks have their own gaps", async () => {
  const offsets = [0, 7000, 31_000, 38_500];
  const all = range(800, (row) => ({
    sensor: `s${row % 4}`,
    at: timeAt((row >> 2) * 300_000 + offsets[row % 4] + Math.floor(random() * 900)),
  }));
  expect(await claimsIn(all)).toEqual([]);
  const [gap] = await findingsIn(without(all, 401, 405));
  expect(gap.evidence.entities.worst).toEqual([{ entity: ["s1"], absent: 2 }]);
});

test("a change of step is one finding, not many gaps", async () => {
  const claims = await claimsIn(at([...range(60, dayAt), ...range(40, (week) => dayAt(60 + 7 * week))]));
  expect(claims).toEqual(["The step of at changes from every day to every week from 2024-03-01."]);
});

test("a period that few entities reach is partial", async () => {
  const rows = range(20 * 11 + 3, (row) => ({ shop: `s${row % 20}`, at: monthAt(Math.floor(row / 20)) }));
  expect(await claimsIn(rows)).toContain(
    "The last month of at, 2020-12, has only 3 values of shop, against a usual 20.",
  );
});

test("a day with few events is partial, and quiet weekends are not", async () => {
  const rowsOn = (day) => (day === 45 ? 6 : day % 7 > 4 ? 20 : 100);
  const rows = range(84).flatMap((day) => range(rowsOn(day), () => ({ at: dayAt(day) })));
  const partial = (await findingsIn(rows)).find(({ kind }) => kind === "partial-period");
  expect(partial.claim).toBe("The day 2024-02-15 has only 6 rows, against a usual 100.");
  expect((await findingRows(fileOf(rows), partial)).count).toBe(6);
});
