import { expect, test } from "vitest";
import { check, clean, compare, profile, suggestChecks, toMarkdown } from "../../ts/index.js";
import { range, seededRandom } from "../support/tables.js";

/** A few columns of awkward kinds, some of them partly missing. */
function oddTable(seed) {
  const random = seededRandom(seed * 7919);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const kinds = [
    (row) => row,
    () => random(),
    () => pick([1e308, -1e308, 5e-324, 0, 1]),
    () => pick([Infinity, -Infinity, Number.NaN, 1, 2]),
    () => Math.exp(random() * 600),
    (row) => 2n ** 62n + BigInt(row),
    (row) => new Date(Date.UTC(2020, 0, 1 + row)),
    (row) => new Date(Date.UTC(2020, 0, 1 + (row >> 2))),
    () => new Date((random() - 0.5) * 8e15),
    (row) => 1 + (row % 12),
    () => pick(["", "  ", "?", "NA", "-", "a"]),
    (row) => (random() < 0.97 ? String(row) : "x"),
    () => `$${(random() * 99).toFixed(2)}`,
    () => (random() < 0.1 ? -999 : random()),
    (row) => [row % 3],
  ];
  const rows = pick([1, 3, 12, 60, 200, 900]);
  const column = (cellAt, missing) => range(rows, (row) => (random() < missing ? null : cellAt(row)));
  return Object.fromEntries(range(pick([1, 3, 5]), (at) => [`c${at}`, column(pick(kinds), pick([0, 0, 0.1, 0.9]))]));
}

async function expectEveryCallToHold(table) {
  const report = await profile(table, { target: "c0" });
  expect(toMarkdown(report)).not.toMatch(/NaN|undefined/);
  expect((await check(table, suggestChecks(report))).results.filter(({ passed }) => !passed)).toEqual([]);
  expect((await compare(table, table)).findings).toEqual([]);
  expect((await clean(table)).audit.before.rowCount).toBe(report.overview.rowCount);
}

test("awkward tables profile, clean, equal themselves and pass their own checks", async () => {
  for (const seed of range(150)) await expectEveryCallToHold(oddTable(seed));
});

const days = (rowsPerDay) => range(900, (row) => new Date(Date.UTC(2020, 0, 1 + Math.floor(row / rowsPerDay))));

test.each([
  ["amounts with a unit", { c0: range(40, (row) => `$${row}.50`) }],
  ["entities that take turns", { c0: range(900, (row) => 1 + (row % 12)), c1: days(4) }],
  [
    "a series whose sums overflow",
    { c0: range(900, (row) => [1e308, -1e308, 0, 1, 1e308][(row * row) % 5]), c1: days(4) },
  ],
])("so does a table of %s", (_, table) => expectEveryCallToHold(table));
