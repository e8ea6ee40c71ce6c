import { describe, expect, test } from "vitest";
import { earlierRows, laterRows } from "../../../ts/detect/structure/recount/tied-rows.js";
import { profile } from "../../../ts/index.js";
import { csv, range } from "../../support/tables.js";
import { find, planted, rowsBehind } from "../values/find.js";
import { claims, draws, withRowsAppended } from "./draws.js";

const { column, amounts, labels, whole } = draws(1000);
const records = {
  customer: labels("c", 300),
  product: labels("p", 50),
  price: amounts(),
  weight: amounts(),
  size: whole(1, 9),
};
const duplicatesIn = async (source, options) =>
  (await profile(source, { workers: 0, ...options })).overview.duplicateRows;

describe("duplicate rows", () => {
  test("missing equals missing", async () => {
    expect(await duplicatesIn(csv("a,b", ",7", ",7", ",7", "1,8"))).toBe(2);
  });

  test("opaque cells, excluded columns and the last digit of a large integer all tell rows apart", async () => {
    expect(await duplicatesIn([{ t: [1] }, { t: [] }, { t: null }])).toBe(0);
    expect(await duplicatesIn({ a: [1, 1, 1], b: [1, 2, 2] }, { hints: { exclude: ["b"] } })).toBe(1);
    const large = BigInt64Array.from(range(20_001, (row) => 2n ** 60n + BigInt(row % 20_000)));
    expect(await duplicatesIn({ large }, { budget: "quick" })).toBe(1);
  });

  test("copies are counted and found again", async () => {
    const table = withRowsAppended(records, [4, 9, 4]);
    const [finding] = await find("duplicate-rows", table);
    expect(finding.claim).toBe("3 of 1,003 rows (0.3%) are exact copies of an earlier row.");
    expect(finding.chart.values).toEqual([1000, 3]);
    expect(await rowsBehind(table, finding)).toEqual([4, 9, 1000, 1001, 1002]);
  });

  test("repeats that few combinations force are no finding", async () => {
    expect(await claims("duplicate-rows", { a: labels("a", 20), b: labels("b", 30), c: whole(0, 1) })).toEqual([]);
  });

  test("keeping the first of b, a, b drops the last row, and keeping the last drops the first", () => {
    const ties = { rows: Uint32Array.of(0, 2), firsts: Uint32Array.of(0, 0), repeats: 1 };
    expect([...laterRows(ties), ...earlierRows(ties)]).toEqual([2, 0]);
  });
});

describe("near-duplicate rows", () => {
  test("records entered again under a new number are found", async () => {
    const table = { id: range(1003), ...withRowsAppended(records, [4, 9, 500]) };
    const [finding] = await find("near-duplicate-rows", table);
    expect(finding.claim).toBe(
      "3 of 1,003 rows repeat an earlier row except for id: the other 5 columns are the same.",
    );
    expect(await rowsBehind(table, finding)).toEqual([4, 9, 500, 1000, 1001, 1002]);
  });

  test("a changed cell is found beside exact copies, which are not counted", async () => {
    const table = withRowsAppended(records, [4, 9, 500, 600]);
    table.price = planted(table.price, { 1000: 0.01, 1001: 0.02 });
    const [finding, ...others] = await find("near-duplicate-rows", table);
    expect([finding.columns, finding.evidence.count, others]).toEqual([["price"], 2, []]);
    expect(await rowsBehind(table, finding)).toEqual([4, 9, 1000, 1001]);
  });

  test("rows that agree by chance are no finding", async () => {
    const table = { id: range(1000), a: labels("a", 9), b: labels("b", 9), c: labels("c", 30), d: whole(1, 20) };
    expect(await claims("near-duplicate-rows", table)).toEqual([]);
  });
});

describe("keys", () => {
  const grid = { shop: column((row) => `s${row % 25}`), item: column((row) => `i${Math.floor(row / 25)}`) };

  test("1 to 603 is a key, and nothing is in a table with no rows", async () => {
    expect(await claims("key", { id: range(603, (row) => row + 1) })).toEqual([
      "id identifies a row: no value repeats in 603 rows.",
    ]);
    expect(await claims("key", { id: new Int32Array(0) })).toEqual([]);
  });

  test("a natural key comes before the row number, and a measure that is unique by chance is none", async () => {
    const found = await find("key", { row: range(1000), ...grid, sales: amounts(1e7), units: whole(1, 5000) });
    expect(found.map(({ columns }) => columns)).toEqual([["shop", "item"], ["row"]]);
  });

  test("the quick budget tries single columns only", async () => {
    const found = await find("key", { row: range(1000), ...grid }, { budget: "quick" });
    expect(found.map(({ columns }) => columns)).toEqual([["row"]]);
  });

  test("a near key names its repeats, and no column is added to mend it", async () => {
    const table = { ...withRowsAppended(grid, [5, 70]), colour: draws(1002).labels("k", 12) };
    const [finding, ...others] = await find("key", table);
    expect(finding.claim).toBe(
      "shop and item together identify a row, except that 2 of 1,002 rows repeat an earlier combination.",
    );
    expect(others).toEqual([]);
    expect(await rowsBehind(table, finding, { breaking: true })).toEqual([1000, 1001]);
  });

  test("a near key is found where a few values have most rows, and its commonest has the repeats", async () => {
    const long = draws(60_000);
    const customers = long.column(() => Math.floor(9000 * long.random() ** 3));
    const seen = new Map();
    const visit = customers.map((customer) => seen.set(customer, (seen.get(customer) ?? 0) + 1).get(customer));
    const table = { customer: customers.map((at) => `c${at}`), visit: visit.map((at) => `v${at === 2500 ? 1 : at}`) };
    const [finding] = await find("key", table);
    expect([finding.columns, finding.evidence.exceptions]).toEqual([["customer", "visit"], 1]);
  });

  test("a key is found in a sorted table whose sample holds no two rows of a group", async () => {
    const long = draws(60_000);
    const order = long.column((row) => `o${Math.floor(row / 3)}`);
    const found = await find("key", { order, line: long.column((row) => row % 3), colour: long.labels("k", 40) });
    expect(found.map(({ columns }) => columns)).toEqual([["order", "line"]]);
  });
});
