import { describe, expect, test } from "vitest";
import { profile } from "../../../ts/index.js";
import { range } from "../../support/tables.js";
import { find, planted, rowsBehind } from "../values/find.js";
import { claims, draws } from "./draws.js";

const { column, amounts, labels, blanked, random } = draws(1000);
const without = (isMissing) => amounts().map((value, row) => (isMissing(row) ? null : value));
const tenth = (row) => row % 10 === 0;

describe("missing together", () => {
  test("columns that lack the same rows are one group, and one that lacks as many others is not in it", async () => {
    const table = { a: without(tenth), b: without(tenth), other: without((row) => row % 10 === 1), c: without(tenth) };
    expect(await claims("missing-together", table)).toEqual([
      "a, b and c are missing in the same 100 rows (10%), and in no other.",
    ]);
  });

  test("rows that lack only one are the exceptions", async () => {
    const table = { a: without(tenth), b: planted(without(tenth), { 7: null, 20: 5 }) };
    const [finding] = await find("missing-together", table);
    expect(finding.evidence).toMatchObject({ count: 99, exceptions: 2 });
    expect(await rowsBehind(table, finding, { breaking: true })).toEqual([7, 20]);
    expect(await claims("missing-when", table)).toEqual([]);
  });
});

describe("missing when", () => {
  const channel = labels("channel-", 6);

  test("a level in which a column is mostly missing is named, and hidden by redact", async () => {
    const table = { price: without((row) => random() < (channel[row] === "channel-2" ? 0.9 : 0.03)), channel };
    const [finding] = await find("missing-when", table);
    expect(finding).toMatchObject({
      columns: ["channel", "price"],
      evidence: { condition: { values: ["channel-2"] } },
    });
    const shown = range(1000).filter((row) => channel[row] === "channel-2" && table.price[row] === null);
    expect(await rowsBehind(table, finding)).toEqual(shown);
    expect(await rowsBehind(table, finding, { breaking: true })).toHaveLength(finding.evidence.exceptions);
    expect(JSON.stringify(await profile(table, { workers: 0, redact: true }))).not.toContain("channel-2");
  });

  test("a column that begins at some time says so", async () => {
    const table = { at: column((row) => new Date(Date.UTC(2024, 0, 1, row))), reading: without((row) => row < 48) };
    const [finding] = await find("missing-when", table);
    expect(finding.claim).toBe("reading is missing exactly where at is 2024-01-02 23:00 UTC or earlier (48 rows).");
    expect(await rowsBehind(table, finding)).toEqual(range(48));
  });

  test.each([
    ["at least 50001 (9,999 rows)", (row) => row > 50_000],
    ["at most 7006 (7,007 rows)", (row) => row < 7007],
  ])("a bound of %s is exact in a table larger than the sample", async (bound, isMissing) => {
    const table = { serial: range(60_000), reading: range(60_000, (row) => (isMissing(row) ? null : random())) };
    expect(await claims("missing-when", table)).toEqual([`reading is missing exactly where serial is ${bound}.`]);
  });

  test("a column that is mostly missing is said to be present", async () => {
    const found = await claims("missing-when", { channel, fee: without((row) => channel[row] !== "channel-1") });
    expect(found).toEqual([expect.stringMatching(/^fee is present exactly where channel is "channel-1"/)]);
  });

  test("holes at random follow nothing", async () => {
    const table = { channel, shop: labels("s", 200), a: blanked(amounts(), 0.3), b: blanked(amounts(), 0.01) };
    expect(await claims("missing-when", table)).toEqual([]);
  });
});
