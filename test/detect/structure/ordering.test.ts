import { expect, test } from "vitest";
import { csv } from "../../support/tables.js";
import { find, planted, rowsBehind } from "../values/find.js";
import { claims, draws } from "./draws.js";

const { column, amounts, whole } = draws(800);
const plus = (values, most) => whole(0, most).map((step, row) => values[row] + step);
const moment = (hours) => new Date(Date.UTC(2024, 0, 1, hours));

test("an end before its start is named", async () => {
  const starts = whole(0, 8000);
  const table = { end: planted(plus(starts, 200), { 40: starts[40] - 5 }).map(moment), start: starts.map(moment) };
  const [finding] = await find("ordering", table);
  expect(finding.claim).toBe("start is after end in 1 of 800 rows, and on or before it in all the rest.");
  expect(await rowsBehind(table, finding, { breaking: true })).toEqual([40]);
});

test("a time on the day of a date is not after it", async () => {
  const ordered = whole(0, 8000);
  const shipped = plus(ordered, 100);
  const lines = column(
    (row) => `${moment(ordered[row]).toISOString().slice(0, 19)},${moment(shipped[row]).toISOString().slice(0, 10)}`,
  );
  expect(await claims("ordering", csv("ordered,shipped", ...lines))).toEqual([
    "ordered is never after shipped in 800 rows.",
  ]);
});

test("quantiles are one chain", async () => {
  const low = whole(100, 300);
  const middle = plus(low, 40);
  const found = await claims("ordering", { high: plus(middle, 40), low, middle });
  expect(found).toEqual(["low ≤ middle ≤ high in every row that has them."]);
});

test("unrelated scales, and the parts of a stated sum, are not ordered", async () => {
  const [part, rest] = [whole(0, 500), whole(0, 50)];
  const table = { small: amounts(9), large: amounts(1e6), part, rest, total: column((row) => part[row] + rest[row]) };
  expect(await claims("ordering", table)).toEqual([]);
});
