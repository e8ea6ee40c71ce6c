import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { refusal, xlsx } from "./read-text.js";
import { date, datetime, duration, error, time, workbook } from "./workbook.js";

const oneSheet = (rows, options) => workbook([{ name: "Data", rows }], options);
const oneColumn = (cells, options) => xlsx(oneSheet([["id", "x"], ...cells.map((cell, row) => [row, cell])], options));

test.each([
  ["whole numbers", [1, null, -3], "integer", [1, null, -3]],
  ["fractions", [1.234, 0.1 + 0.2, 1e20], "float", [1.234, 0.1 + 0.2, 1e20]],
  ["booleans", [true, false], "boolean", [true, false]],
  ["text", ['a "b", c', "007", "x\ny"], "string", ['a "b", c', "007", "x\ny"]],
  ["dates", [date(45322), date(59)], "date", ["2024-01-31", "1900-02-28"]],
  [
    "dates with times",
    [datetime(45322.75), datetime(45322.9999999999)],
    "datetime",
    ["2024-01-31T18:00:00", "2024-02-01T00:00:00"],
  ],
  ["times of day", [time(0.5), time(0)], "string", ["12:00:00", "00:00:00"]],
  ["durations", [duration(1.5)], "string", ["36:00:00"]],
])("a sheet's %s keep their values", async (_, cells, type, values) => {
  const table = await oneColumn(cells);
  expect([table.types[1], table.values[1]]).toEqual([type, values]);
});

test("dates count from 1904 where the workbook says so", async () => {
  expect((await oneColumn([date(43860)], { is1904: true })).values[1]).toEqual(["2024-01-31"]);
});

test("error cells are missing, and counted", async () => {
  const { values, source } = await oneColumn([1, error("#DIV/0!"), error("#N/A")]);
  expect([values[1], source.errorCells]).toEqual([[1, null, null], 2]);
});

test("a title and a margin are passed over, and rows keep their numbers", async () => {
  const bytes = oneSheet([
    [],
    [null, "Sales\nby item"],
    [],
    [null, "item", "sum"],
    [null, "a\nb", 1.5],
    [],
    [null, "c", 2],
  ]);
  const table = await xlsx(bytes);
  expect(table).toMatchObject({ names: ["item", "sum"], rowCount: 2, lineMap: { rows: [0, 1], lines: [5, 7] } });
  expect(await xlsx(bytes, table.source.read)).toEqual(table);
});

test("a decimal comma applies to text and leaves true numbers alone", async () => {
  expect((await xlsx(oneSheet([["x"], [1.234], ["2,5"]]), { decimal: "," })).values).toEqual([[1.234, 2.5]]);
});

test("the first visible sheet with cells is read unless one is named, and all are listed", async () => {
  const sheet = (name, state) => ({ name, state, rows: [[name], [1]] });
  const bytes = workbook([sheet("Hidden", "hidden"), { name: "Blank" }, sheet("Sales"), sheet("Costs")]);
  expect((await xlsx(bytes)).source).toMatchObject({
    read: { sheet: "Sales" },
    sheets: ["Hidden", "Blank", "Sales", "Costs"],
  });
  expect((await xlsx(bytes, { sheet: "Costs" })).names).toEqual(["Costs"]);
  expect((await xlsx(bytes, { sheet: 1 })).names).toEqual(["Hidden"]);
  await expect(xlsx(bytes, { sheet: "Cost" })).rejects.toMatchObject(refusal("INVALID_OPTION", /Did you mean "Costs"/));
  await expect(xlsx(bytes, { sheet: "Blank" })).rejects.toMatchObject({ code: "EMPTY_INPUT" });
});

test("a cover sheet is passed over for the table behind it", async () => {
  const bytes = workbook([
    { name: "Cover", rows: [["Report"], ["By Kim"]] },
    {
      name: "Data",
      rows: [
        ["a", "b"],
        ["1,5", 2],
      ],
    },
  ]);
  expect(await xlsx(bytes)).toMatchObject({ source: { read: { sheet: "Data" } }, values: [[1.5], [2]] });
});

test("one far-off cell is refused by name", async () => {
  const extra = '<row r="900000"><c r="XFD900000"><v>1</v></c></row>';
  const reading = xlsx(workbook([{ name: "Data", rows: [["a"], [1]], extra }]));
  await expect(reading).rejects.toMatchObject(refusal("LIMIT_EXCEEDED", /XFD900000/));
});

test("a workbook that unpacks past the limit, a cut-off one and another kind of zip are refused", async () => {
  const bytes = oneSheet([["a"], ["x".repeat(100_000)]]);
  await expect(xlsx(bytes, {}, { limits: { maxBytes: 50_000 } })).rejects.toMatchObject(
    refusal("LIMIT_EXCEEDED", /maxBytes/),
  );
  await expect(xlsx(bytes.subarray(0, 500))).rejects.toMatchObject(refusal("MALFORMED_FILE", /cut off/));
  await expect(xlsx(zipSync({ "a.csv": strToU8("a\n1\n") }))).rejects.toMatchObject(refusal("NOT_A_TABLE", /Unpack/));
});
