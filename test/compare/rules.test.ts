import { expect, test } from "vitest";
import { orders, range } from "../support/tables.js";
import { changesOf, claimsOf, compared, everyNth, kindsOf } from "./changes.js";

const before = orders(1000, 1);
const next = orders(1000, 2);
const overcharged = (step) => next.gross.map((value, row) => (row % step === 3 ? value + 500 : value));

test("an identity that now fails names its rows, under the second table's names", async () => {
  const { gross: _, ...rest } = next;
  const [finding] = await changesOf(before, { ...rest, Gross: overcharged(50) }).then((findings) =>
    findings.filter(({ kind }) => kind === "rule-broken"),
  );
  expect(finding.claim).toMatch(
    /Gross = (net \+ tax|tax \+ net)\. It fails in 20 of 1,000 rows \(2%\), and held in all 1,000 before/,
  );
  expect(finding.evidence).toMatchObject({
    exceptions: 20,
    exampleRows: [3, 53, 103, 153, 203],
    rule: { column: "Gross" },
  });
});

test("failures that may be chance are in coverage, and not findings", async () => {
  const { findings, coverage } = await compared(before, { ...next, gross: overcharged(500) });
  expect(findings).toEqual([]);
  expect(coverage.find(({ pass }) => pass === "rules")).toMatchObject({
    reason: expect.stringContaining("has 2 failures, which may be chance"),
    counts: { failingWithinChance: 1 },
  });
});

test("a key and a dependency that broke are found", async () => {
  const id = next.id.map((value, row) => (row % 40 === 1 ? next.id[row - 1] : value));
  const findings = await changesOf(before, { ...next, id, coastal: everyNth(next.coastal, 20, true) });
  expect(findings.map(({ evidence }) => evidence.rule.kind)).toEqual(["key", "dependency"]);
  expect(findings[0].evidence.exceptions).toBe(25);
});

test("a daily series that now skips days breaks its cadence", async () => {
  const days = (keep) => ({
    day: range(400)
      .filter(keep)
      .map((day) => new Date(Date.UTC(2020, 0, 1 + day))),
  });
  const findings = await changesOf(
    days(() => true),
    days((day) => day % 20 !== 7),
  );
  expect(claimsOf(findings)).toEqual([expect.stringContaining("day skips no day. It fails in 20 of 400 periods")]);
});

test("a placeholder breaks no rule", async () => {
  expect(kindsOf(await changesOf(before, { ...next, tax: everyNth(next.tax, 10, -9999) }))).toEqual([
    "placeholder-change",
  ]);
});

test("rows that were loaded twice are found", async () => {
  const twice = Object.fromEntries(
    Object.entries(next).map(([name, cells]) => [name, [...cells, ...cells.slice(0, 50)]]),
  );
  expect(claimsOf(await changesOf(before, twice))).toContain(
    "Exact copies of an earlier row make up 4.8% of rows, up from none.",
  );
});
