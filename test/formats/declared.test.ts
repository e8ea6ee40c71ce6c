import { tableFromArrays } from "apache-arrow";
import { expect, test } from "vitest";
import { readTable, refusal } from "./read-table.js";

test("`read.missing` makes the named values of a typed source missing", async () => {
  const source = { n: [1, -999], f: Float32Array.of(-9.99, 2), s: ["?", "a"], d: ["9999-12-31", "2024-01-01"] };
  const table = await readTable(source, { read: { missing: [-999, "-9.99", "?", "9999-12-31"] } });
  expect(table.cells().flat()).toEqual([1, null, null, 2, null, "a", null, "2024-01-01"]);
});

test("only a column that `read` changed loses its Arrow original", async () => {
  const source = tableFromArrays({ a: Int16Array.of(0, 1), b: Int16Array.of(0, 1) });
  const { columns } = await readTable(source, { read: { missing: { a: [0] }, types: { b: "integer" } } });
  expect(columns.map(({ arrow }) => arrow !== undefined)).toEqual([false, true]);
});

test.each([
  [[94103, -1], "string", ["94103", "-1"]],
  [[1, 2], "float", [1, 2]],
  [["1", "2"], "float", [1, 2]],
  [["12", null], "integer", [12, null]],
  [["2024-01-01"], "string", ["2024-01-01"]],
  [["25/04/2024"], "date", ["2024-04-25"]],
  [["TRUE", "false"], "boolean", [true, false]],
  [[Buffer.from("é")], "string", ["é"]],
])("`read.types` reads %o as %s", async (a, type, cells) => {
  const table = await readTable({ a }, { read: { types: { a: type } } });
  expect([table.types[0], table.cells()[0]]).toEqual([type, cells]);
});

test.each([
  [["1", "x"], "integer", /row 1 holds something else/],
  [["1.5"], "integer", /reads as float/],
  [[1.5], "date", /types it as float/],
  [[Uint8Array.of(255)], "string", /not UTF-8/],
])("`read.types` refuses %o as %s", async (a, type, message) => {
  await expect(readTable({ a }, { read: { types: { a: type } } })).rejects.toMatchObject(
    refusal("INVALID_OPTION", message),
  );
});

test("an unknown column in `read` is refused", async () => {
  const reading = readTable({ price: [1] }, { read: { types: { prise: "float" } } });
  await expect(reading).rejects.toMatchObject(refusal("UNKNOWN_COLUMN", /price/));
});

test("a CSV file's `source.read`, and then its own, are accepted by a typed source", async () => {
  const csv = await readTable(Buffer.from("zip;price\n02115;1,5\n94103;NA\n"));
  const source = { zip: [94103, 94110], price: [1, 2] };
  const first = await readTable(source, { read: csv.raw.source.read });
  expect(first.types).toEqual(["string", "float"]);
  expect((await readTable(source, { read: first.raw.source.read })).raw.source).toEqual(first.raw.source);
});

test("`read.yearFirst` applies to a typed source's text", async () => {
  const table = await readTable({ d: ["24-01-31"] }, { read: { types: { d: "date" }, yearFirst: true } });
  expect(table.cells()).toEqual([["2024-01-31"]]);
});
