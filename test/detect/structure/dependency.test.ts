import { describe, expect, test } from "vitest";
import { csv, range } from "../../support/tables.js";
import { find, planted, rowsBehind } from "../values/find.js";
import { claims, draws, withRowsAppended } from "./draws.js";

const { column, amounts, labels, whole, blanked } = draws(2000);
const places = whole(0, 119);
const [city, state, country] = [1, 6, 30].map((size) => places.map((place) => `n${Math.floor(place / size)}/${size}`));

describe("dependencies", () => {
  test("a chain is one hierarchy", async () => {
    expect(await claims("dependency", { country, city, state, noise: labels("x", 5) })).toEqual([
      "city fixes state, with no exception among its 120 values in 2,000 rows; in turn, state fixes country.",
    ]);
  });

  test("exceptions are named, even where one is the first row of its group", async () => {
    const table = { city, state: planted(state, { 0: "elsewhere", 1500: "nowhere" }) };
    const [finding] = await find("dependency", table);
    expect(finding.claim).toBe("city fixes state in all but 2 of 2,000 rows.");
    expect(await rowsBehind(table, finding, { breaking: true })).toEqual([0, 1500]);
  });

  test("two or three columns can fix another together", async () => {
    const [x, y, z] = [whole(0, 4), whole(0, 4), whole(0, 4)];
    const table = { x, y, z, noise: labels("n", 3) };
    const [two] = await find("dependency", { ...table, fee: column((row) => `f${(x[row] * y[row] + x[row]) % 7}`) });
    const [three] = await find("dependency", {
      ...table,
      fee: column((row) => `f${(x[row] * y[row] + z[row] ** 2) % 7}`),
    });
    expect([two.columns, three.columns]).toEqual([
      ["x", "y", "fee"],
      ["x", "y", "z", "fee"],
    ]);
  });

  test("what an identity says is not said again", async () => {
    const [x, y] = [whole(0, 9), whole(0, 9)];
    expect(await claims("dependency", { x, y, sum: column((row) => x[row] + y[row]) })).toEqual([]);
  });

  test("a date fixes a season that begins within a month, while its quarter is only the calendar", async () => {
    const dates = column((row) => new Date(Date.UTC(2020, 0, 1 + (row >> 1))));
    const seasonOf = (date) => (Math.floor((date.getUTCMonth() + (date.getUTCDate() > 20 ? 1 : 0)) / 3) % 4) + 1;
    const quarterOf = (date) => 1 + Math.floor(date.getUTCMonth() / 3);
    const lines = dates.map((date, row) =>
      [date.toISOString().slice(0, 10), seasonOf(date), quarterOf(date), row].join(),
    );
    const found = await find("dependency", csv("date,season,quarter,row", ...lines));
    expect(found.map(({ columns }) => columns)).toEqual([["date", "season"]]);
  });

  test("nothing is fixed by being nearly constant, by a nearly unique column or by copied rows", async () => {
    const rare = column((row) => (row % 400 === 0 ? "yes" : "no"));
    const table = { rare, city, reference: labels("r", 1e6), kind: labels("k", 4), price: amounts() };
    expect(await claims("dependency", withRowsAppended(table, range(600)))).toEqual([]);
  });

  test("a column that is present in one group only does not fix that group", async () => {
    const kind = labels("k", 3);
    const detail = labels("d", 10).map((value, row) => (kind[row] === "k1" ? value : null));
    expect(await claims("dependency", { kind, detail })).toEqual([]);
  });

  test("it is found in a sorted table whose sample holds no two rows of a group", async () => {
    const long = draws(60_000);
    const [order, buyers] = [long.column((row) => Math.floor(row / 3)), long.labels("b", 500)];
    const found = await find("dependency", { order, buyer: order.map((at) => buyers[at]), item: long.labels("i", 9) });
    expect(found.map(({ columns }) => columns)).toEqual([["order", "buyer"]]);
  });
});

describe("recodings", () => {
  const code = places.map((place) => (place * 37) % 120);

  test("relabelled columns are one group, even where one has holes", async () => {
    const [finding, ...others] = await find("recoding", {
      city,
      code,
      spelt: blanked(
        city.map((name) => `${name}!`),
        0.1,
      ),
    });
    expect([finding.columns, finding.evidence.levels, others]).toEqual([["city", "code", "spelt"], 120, []]);
    expect(finding.claim).toMatch(/one to one in every row that has them\.$/);
  });

  test("a dependency is stated for one of the group", async () => {
    expect((await find("dependency", { city, code, state })).map(({ columns }) => columns)).toEqual([
      ["city", "state"],
    ]);
  });

  test("unique columns are a recoding only where they are identical", async () => {
    const [text, number] = [column((row) => `t${row}`), amounts(1e9)];
    const found = await claims("recoding", {
      text,
      copy: text,
      other: column((row) => `u${row}`),
      number,
      again: number,
    });
    expect(found.sort()).toEqual([
      "number and again are identical in all 2,000 rows.",
      "text and copy are identical in all 2,000 rows.",
    ]);
  });

  test("copied rows do not make measures one to one", async () => {
    expect(await claims("recoding", withRowsAppended({ a: amounts(1e9), b: amounts(1e9) }, range(2000)))).toEqual([]);
  });

  test("long integers that differ in one last digit are not identical", async () => {
    const first = BigInt64Array.from(column((row) => 2n ** 60n + BigInt(row) * 4096n));
    const second = first.map((value, row) => value + BigInt(row === 1500));
    expect(await claims("recoding", { first, second })).toEqual([]);
    expect(await claims("recoding", { first, second: first })).toEqual([
      "first and second are identical in all 2,000 rows.",
    ]);
  });

  test.each([7, 11, 13, 37])("a conversion of a column does not hide its renumbering by %i", async (factor) => {
    const table = {
      renumbered: places.map((place) => (place * factor) % 120),
      places,
      odd: places.map((place) => 2 * place + 1),
    };
    const [finding] = await find("recoding", table);
    expect(finding.columns).toContain("renumbered");
  });

  test("a conversion is left to the identity", async () => {
    expect(await claims("recoding", { code, doubled: code.map((value) => 2 * value) })).toEqual([]);
  });
});
