import { describe, expect, test } from "vitest";
import { column, csv, refusal } from "./read-text.js";

describe("a column is typed from all its values", () => {
  test.each([
    [["1", "-20", "+3", " 4 "], "integer", [1, -20, 3, 4]],
    [["0.5", "0", "2.5E-1", "10"], "float", [0.5, 0, 0.25, 10]],
    [[".5", "5.", "1e3", "−2"], "float", [0.5, 5, 1000, -2]],
    [["1", "Inf", "-inf", "Infinity"], "float", [1, "Infinity", "-Infinity", "Infinity"]],
    [["NaN", "3", "0.0", "-0.0"], "float", [null, 3, 0, 0]],
    [["1", " ", "\u00a0", "n/a", "None", ""], "integer", [1, null, null, null, null, null]],
    [["-01", "5"], "integer", [-1, 5]],
    [["9007199254740992", "9007199254740993"], "integer", ["9007199254740992", "9007199254740993"]],
    [["18446744073709551615", "1"], "integer", ["18446744073709551615", 1]],
    [["0.10", "12345678901234567.89"], "decimal", [0.1, "12345678901234567.89"]],
    [["9007199254740993", "-0.5"], "decimal", ["9007199254740993", -0.5]],
    [["89014103211118510720123", "-1"], "decimal", ["89014103211118510720123", -1]],
    [["0.30000000000000004", "10.357019999999999"], "float", [0.30000000000000004, 10.357019999999999]],
    [["1,234", "12,345,678", "5"], "integer", [1234, 12345678, 5]],
    [["1,234.5", "1'000", "12,34,567", "2\u202f000"], "float", [1234.5, 1000, 1234567, 2000]],
    [["1,5", "1.234,56", "7"], "float", [1.5, 1234.56, 7]],
    [["(1,234.50)", "12.00-", "3.25"], "float", [-1234.5, -12, 3.25]],
    [["(4.1)", "0.125-", "3", "(7)"], "float", [-4.1, -0.125, 3, -7]],
    [["(1,200)", "(5)", "30"], "integer", [-1200, -5, 30]],
    [["1.234,5-", "2,5", "7-"], "float", [-1234.5, 2.5, -7]],
    [["–5", "3"], "integer", [-5, 3]],
    [["２５３９．２５", "－１，２００", "\u30003"], "float", [2539.25, -1200, 3]],
    [["1e5", "2E+05"], "float", [100_000, 200_000]],
    [["1E10", "0.5"], "float", [1e10, 0.5]],
    [["TRUE", "false", "True", "NA"], "boolean", [true, false, true, null]],
    [["2024-02-29", "2024/3/1", "9999-12-31"], "date", ["2024-02-29", "2024-03-01", "9999-12-31"]],
    [["２０２４／０１／３１", "2024年2月1日", "2024年3月"], "date", ["2024-01-31", "2024-02-01", "2024-03-01"]],
    [["1/13/2024, 1:05\u202fPM", "1/2/2024 9:00 a.m."], "datetime", ["2024-01-13T13:05:00", "2024-01-02T09:00:00"]],
    [["1958-03", "1958-04"], "date", ["1958-03-01", "1958-04-01"]],
    [["03/2024", "12/2024"], "date", ["2024-03-01", "2024-12-01"]],
    [["31 Jan 2024", "1-FEB-24", "05MAR1999"], "date", ["2024-01-31", "2024-02-01", "1999-03-05"]],
    [["September 3rd, 2024", "Sept. 4, 2024", "May 2020"], "date", ["2024-09-03", "2024-09-04", "2020-05-01"]],
    [["03/04/2024", "25/04/2024"], "date", ["2024-04-03", "2024-04-25"]],
    [["3/4/68", "4/25/69"], "date", ["2068-03-04", "1969-04-25"]],
    [["31.01.2024", "1.2.2024"], "date", ["2024-01-31", "2024-02-01"]],
    [["1/1/2020", "1/1/2021"], "date", ["2020-01-01", "2021-01-01"]],
    [["2024-03-10 02:30", "2024-03-11"], "datetime", ["2024-03-10T02:30:00", "2024-03-11T00:00:00"]],
    [["1/13/2024 12:05 AM", "1/2/2024 1:05:09 pm"], "datetime", ["2024-01-13T00:05:00", "2024-01-02T13:05:09"]],
    [["2024-01-01T00:00:00Z", "2024-01-01T00:00+05:30"], "datetime", ["2024-01-01T00:00:00Z", "2023-12-31T18:30:00Z"]],
    [["Wed, 31 Jan 2024 10:00:00 GMT"], "datetime", ["2024-01-31T10:00:00Z"]],
    [["2024-01-01 00:00:00.123456789"], "datetime", ["2024-01-01T00:00:00.123456789"]],
    [["", "NA"], "null", [null, null]],
  ])("%j is %s", async (cells, type, values) => {
    expect(await column(cells)).toMatchObject({ type, values });
  });

  test.each([
    [["007", "042", "120"]],
    [["+4915112345678", "+4915112345679"]],
    [["192.168.100.101", "192.168.100.102"]],
    [["1.2.10", "1.13.11"]],
    [["12e456", "1"]],
    [["yes", "no"]],
    [["(1)", "2-"]],
    [["14.1", "(1)", "12.9"]],
    [["12,-", "3,5"]],
    [["(-4.5)", "1"]],
    [["００７", "120"]],
    [["2310009E13", "1700001E04"]],
    [["451", "0E0"]],
    [["1", "?", "-999"]],
    [["1001", "1002", "C2000"]],
    [["2023-02-29", "2023-03-01"]],
    [["2024-01-31", "25/01/2024"]],
    [["25/01/2024", "01/25/2024"]],
    [["2024-01-01T00:00:00Z", "2024-01-01T00:00:00"]],
    [["12:30", "13:45"]],
    [["Ames", "Null", "None", " padded "]],
  ])("%j stays text, with nothing lost", async (cells) => {
    expect(await column(cells)).toMatchObject({ type: "string", values: cells });
  });
});

describe("the decimal mark", () => {
  test("one quoted comma among points is a stray value", async () => {
    const { values } = await csv('n,x\n2,1.5\n2,2.5\n"2,4",3.5\n0,4.5\n');
    expect(values[0]).toEqual(["2", "2", "2,4", "0"]);
  });

  test("a column that proves the comma settles the others", async () => {
    const { values, source } = await csv("price;count\n1,5;1.234\n2,25;987\n");
    expect(values).toEqual([
      [1.5, 2.25],
      [1234, 987],
    ]);
    expect(source.read.decimal).toBe(",");
  });

  test("a file with semicolons may use points", async () => {
    expect((await csv("a;b\n1.5;1.234\n")).values).toEqual([[1.5], [1.234]]);
  });

  test("with nothing to settle it there is no guess, until the option does", async () => {
    const cells = ["1.234", "12.500"];
    expect(await column(cells, {}, ";")).toMatchObject({ values: cells, notes: { ambiguousNumbers: ["x"] } });
    expect((await column(cells, { decimal: "," }, ";")).values).toEqual([1234, 12500]);
    expect((await column(cells, { decimal: "." }, ";")).values).toEqual([1.234, 12.5]);
  });
});

describe("the order of day and month", () => {
  const cells = ["03/04/2024", "05/06/2024"];

  test("is not guessed", async () => {
    expect(await column(cells)).toMatchObject({ type: "string", notes: { ambiguousDates: ["x"] } });
  });

  test("follows the option, also when it is added to the recorded choices", async () => {
    const { source } = await column(cells);
    expect((await column(cells, { ...source.read, dayFirst: true })).values).toEqual(["2024-04-03", "2024-06-05"]);
    expect((await column(cells, { dayFirst: false })).values).toEqual(["2024-03-04", "2024-05-06"]);
  });

  test("must be known for a declared date", async () => {
    await expect(column(cells, { types: { x: "date" } })).rejects.toMatchObject({ option: "read.dayFirst" });
  });
});

describe("NA", () => {
  test("is a value among codes, and the record says so", async () => {
    const { values, source } = await column(["US", "NA", "DE"]);
    expect([values, source.read.missing]).toEqual([["US", "NA", "DE"], { x: [] }]);
  });

  test("is missing among codes where those rows have it in ordinary text too", async () => {
    const { values, source } = await csv("state,city\nTX,Austin\nNA,NA\nNY,Albany\n");
    expect(values[0]).toEqual(["TX", null, "NY"]);
    expect(source.read.missing).toEqual({ state: ["NA"], city: ["NA"] });
  });

  test.each([[["1", "NA"]], [["male", "NA"]], [["M", "NA", "F"]], [["YES", "NA", "NO"]]])(
    "is missing in %j",
    async (cells) => {
      const { values, source } = await column(cells);
      expect([values[1], source.read.missing]).toEqual([null, { x: ["NA"] }]);
    },
  );
});

describe("the read option", () => {
  test("missing replaces the usual spellings, and a number matches however it is written", async () => {
    expect((await column(["a", "NA", "?"], { missing: ["?"] })).values).toEqual(["a", "NA", null]);
    expect((await column(["1", "-999", "-999.0"], { missing: { x: [-999] } })).values).toEqual([1, null, null]);
  });

  test.each([
    ["integer", ["007", "12.0"], [7, 12]],
    ["integer", ["(5)", "2-", "12E3"], [-5, -2, 12_000]],
    ["float", ["1", "2"], [1, 2]],
    ["decimal", ["0.1", "2.25"], [0.1, 2.25]],
    ["string", ["1", "2"], ["1", "2"]],
    ["datetime", ["2024-01-31", "1 Feb 2024"], ["2024-01-31T00:00:00", "2024-02-01T00:00:00"]],
  ])("types makes a column %s", async (type, cells, values) => {
    expect(await column(cells, { types: { x: type } })).toMatchObject({ type, values });
  });

  test("a cell that does not fit its declared type is named with its line", async () => {
    const reading = column(["-1", "2", "2.5"], { types: { x: "integer" } });
    await expect(reading).rejects.toMatchObject(refusal("MALFORMED_FILE", /"x" is declared as integer.*line 4.*"2.5"/));
  });

  test("under redact, the line is named and the cell is not", async () => {
    const reading = csv("a\n1\nsecret\n", { types: { a: "integer" } }, { redact: true });
    await expect(reading).rejects.toMatchObject(refusal("MALFORMED_FILE", /^(?!.*secret).*line 3/));
  });

  test("a name that no column has is refused", async () => {
    await expect(csv("zip\n1\n", { types: { zipp: "string" } })).rejects.toMatchObject(
      refusal("UNKNOWN_COLUMN", /"zip"/),
    );
  });

  test("the recorded choices read next month's file alike", async () => {
    const { source } = await csv("Export\nzip;day;sum;land\n02115;25/04/2024;1,5;NA\n10001;26/04/2024;NA;DE\n");
    const next = await csv(
      "Export\nzip;day;sum;land\n94103;03/05/2024;1.234;NA\n",
      JSON.parse(JSON.stringify(source.read)),
    );
    expect(next.values).toEqual([["94103"], ["2024-05-03"], [1234], ["NA"]]);
    expect(next.source.read).toEqual(source.read);
  });
});

test("asText leaves cells as written and keeps empty rows, but still finds the decimal mark", async () => {
  const { values, source } = await csv("a;b\n 1,50 ;NA\n;\n007; \n2,5;1,5\n", {}, { asText: true });
  expect(values).toEqual([
    [" 1,50 ", null, "007", "2,5"],
    ["NA", null, " ", "1,5"],
  ]);
  expect(source.read.decimal).toBe(",");
});
