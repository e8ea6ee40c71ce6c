import { describe, expect, it } from "vitest";
import { csv, range } from "../support/tables.js";
import { cleaned, cleanedColumn } from "./cleaned.js";

const prices = range(19, (row) => `${row}.25`);

describe("casts", () => {
  it.each([
    [["TRUE", "false", "Yes", "no"], "boolean", [true, false, true, false]],
    [["t", "F", null], "boolean", [true, false, null]],
    [["0", "1"], "integer", [0, 1]],
    [["1,234", "-5", "+6"], "integer", [1234, -5, 6]],
    [["9007199254740993", "1"], "integer", ["9007199254740993", 1]],
    [["18446744073709551615", "1"], "integer", ["18446744073709551615", 1]],
    [["1", "2.50", "1e-3", "-inf"], "float", [1, 2.5, 0.001, "-Infinity"]],
    [["0.30000000000000004", "0.10000000000000001"], "float", [0.30000000000000004, 0.1]],
    [["-$5", "$-6", "($7)", "$ 8.5"], "float", [-5, -6, -7, 8.5]],
    [["(4.1)", "(5)", "6-", "7"], "float", [-4.1, -5, -6, 7]],
    [["$(5)", "$6"], "integer", [-5, 6]],
    [["１２", "3"], "integer", [12, 3]],
    [["1,5", "2"], "float", [1.5, 2]],
    [["2024-02-29", "1 Mar 2024", "13/03/2024"], "date", ["2024-02-29", "2024-03-01", "2024-03-13"]],
    [["2023-04", "Jan 2024"], "date", ["2023-04-01", "2024-01-01"]],
    [["2024-01-01 10:00:00.123456789"], "datetime", ["2024-01-01T10:00:00.123456789"]],
  ])("reads %j as %s", async (texts, type, values) => {
    expect(await cleanedColumn(texts)).toMatchObject({ type, values });
  });

  it.each([
    [["007", "02115", "10001"], "leading-zeros", "007"],
    [["0E0", "12E3", "1234"], "code", "0E0"],
    [["+4930555010", "4930555011"], "code", "+4930555010"],
    [["7", "(1)", "2-"], "code", "(1)"],
    [["００７", "12"], "leading-zeros", "００７"],
    [["+1", "+44"], "code", "+1"],
    [["1", "123456789012345678901234567890"], "too-many-digits", "123456789012345678901234567890"],
    [["-1", "18446744073709551615"], "too-many-digits", "-1"],
    [["1.5", "9007199254740993"], "too-many-digits", "9007199254740993"],
    [["0.12345678901234567890123"], "too-many-digits", "0.12345678901234567890123"],
    [["1.5", "1e-400"], "too-many-digits", "1e-400"],
    [["$5", "6", "€7"], "mixed-currencies", "€7"],
    [["$5", "R$6"], "mixed-currencies", "R$6"],
    [["03/04/2024", "05/06/2024"], "ambiguous-day-order", "03/04/2024"],
    [["25/12/68", "13/01/70"], "two-digit-year", "25/12/68"],
    [["31-Jan-24"], "two-digit-year", "31-Jan-24"],
    [["2023-04", "2024-01-31"], "no-day", "2023-04"],
    [["2024-01-01T10:00+01:00", "2024-07-01T10:00+02:00"], "mixed-zones", "2024-07-01T10:00+02:00"],
    [["2024-01-01T10:00:00Z", "2024-01-01T10:00:00"], "mixed-zones", "2024-01-01T10:00:00"],
    [["2016-12-31 23:59:59", "2016-12-31 23:59:60"], "unparsed", "2016-12-31 23:59:60"],
    [[...prices, "apple"], "unparsed", "apple"],
  ])("keeps %j as text: %s", async (texts, reason, value) => {
    const { values, action } = await cleanedColumn(texts);
    expect(values).toEqual(texts);
    expect(action("cast")).toMatchObject({ count: 0, reason, value, row: texts.indexOf(value) });
  });

  it.each([[["F", "F"]], [["M", "F"]], [["y", "y"]], [["NO", "NO"]], [["5%", "6%"]], [["1.2.10"]]])(
    "passes over %j in silence",
    async (texts) => {
      expect(await cleanedColumn(texts)).toMatchObject({ values: texts, audit: { actions: [] } });
    },
  );

  it("under a lower threshold, makes a stray null and keeps its original in the audit", async () => {
    const { values, action } = await cleanedColumn([...prices, "apple"], { castThreshold: 0.95 });
    expect(values).toEqual([...prices.map(Number), null]);
    expect(action("cast").originals).toEqual([{ value: "apple", rows: [19] }]);
  });

  it("keeps leading zeros under any threshold", async () => {
    expect((await cleanedColumn([...prices, "007"], { castThreshold: 0 })).type).toBe("string");
  });

  it("records the currency, zeros and offset that the values no longer show", async () => {
    const money = await cleanedColumn([...prices, "$1,234.56"]);
    expect(money.values.at(-1)).toBe(1234.56);
    expect(money.action("cast")).toMatchObject({ currency: "$", decimal: ".", count: 20 });
    expect(money.action("cast").trailingZeros).toBeUndefined();
    expect((await cleanedColumn([...prices, "1.10"])).action("cast").trailingZeros).toBe(true);
    const times = await cleanedColumn(["2024-01-01T00:30:00+05:30"]);
    expect(times.values).toEqual(["2023-12-31T19:00:00Z"]);
    expect(times.action("cast").offset).toBe("+05:30");
  });
});

describe("the decimal mark", () => {
  it("is the file's, for every column", async () => {
    const { columns } = await cleaned(csv("a;b", "1.234,56 €;1.234", "2 €;2.500"));
    expect(columns).toEqual({ a: [1234.56, 2], b: [1234, 2500] });
    expect((await cleanedColumn(["1.234,56"], { read: { decimal: "," } })).values).toEqual([1234.56]);
  });

  it("never makes 1,5 fifteen, or null, where it is a point", async () => {
    const { columns, audit } = await cleaned(csv("a,b", '1.5,"1,5"', "2.5,2"), { castThreshold: 0.5 });
    expect(columns.b).toEqual(["1,5", "2"]);
    expect(audit.actions[1].reason).toBe("other-decimal-mark");
  });

  it("is not guessed", async () => {
    const { columns, audit } = await cleaned(csv("a;b", "1.234;x", "2.500;y"));
    expect(columns.a).toEqual(["1.234", "2.500"]);
    expect(audit.actions[0].reason).toBe("ambiguous-decimal-mark");
  });
});

describe("what `read` declares", () => {
  it("settles the order of day and month", async () => {
    const { values, action } = await cleanedColumn(["03/04/2024"], { read: { dayFirst: true } });
    expect([values, action("cast").dayFirst]).toEqual([["2024-04-03"], true]);
  });

  it("is cast even at a loss, or kept as text", async () => {
    const types = { a: "integer", b: "date", c: "string", d: "decimal", e: "float" };
    const result = await cleaned(csv("a,b,c,d,e", "007,25/12/68,1,$1.10,1", "8,-,2,2.25,2"), { read: { types } });
    expect(result.types).toEqual(types);
    expect(result.rows[0]).toEqual({ a: 7, b: "2068-12-25", c: "1", d: 1.1, e: 1 });
  });

  it("is an error where a value does not fit", async () => {
    await expect(cleaned(csv("a", "1", "1.5"), { read: { types: { a: "integer" } } })).rejects.toThrow(/row 1.*"1.5"/);
  });
});

it("leaves the dates of a JSON file to the audit too", async () => {
  const { columns, audit } = await cleaned(csv('[{"a":"25/12/68","b":"2024-01-31"}]'));
  expect(columns).toEqual({ a: ["25/12/68"], b: ["2024-01-31"] });
  expect(audit.actions).toMatchObject([{ reason: "two-digit-year" }, { type: "date", count: 1 }]);
});
