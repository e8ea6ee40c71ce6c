import { describe, expect, test } from "vitest";
import { readTable, refusal } from "./read-table.js";

describe("a column of values takes the narrowest type that holds them exactly", () => {
  test.each([
    [[1, null, -3, undefined], "integer", [1, null, -3, null]],
    [[1, 2 ** 40, 9007199254740993n], "integer", [1, 2 ** 40, "9007199254740993"]],
    [[2n ** 64n - 1n, 0], "integer", ["18446744073709551615", 0]],
    [[2n ** 70n, 1n], "string", ["1180591620717411303424", "1"]],
    [[0.5, 2n, Number.NaN, -0, -Infinity], "float", [0.5, 2, null, 0, "-Infinity"]],
    [[0.5, 9007199254740993n], "string", ["0.5", "9007199254740993"]],
    [[true, null, false], "boolean", [true, null, false]],
    [[new Date(86_400_001), new Date("never")], "datetime", ["1970-01-02T00:00:00.001Z", null]],
    [[null, "2024-02-29", "2024-03-01"], "date", [null, "2024-02-29", "2024-03-01"]],
    [["2024-02-29", "soon"], "string", ["2024-02-29", "soon"]],
    [["2024-02-29", "None", "May 2024"], "string", ["2024-02-29", "None", "May 2024"]],
    [["2024-02-29T10:00Z", "2024-02-29T10:00"], "string", ["2024-02-29T10:00Z", "2024-02-29T10:00"]],
    [["007", "", "é😀", Number.NaN], "string", ["007", "", "é😀", null]],
    [[1, "a", true], "string", ["1", "a", "true"]],
    [[[1], [], null], "other", ["[1]", "[]", null]],
    [[{ b: 1n, a: "x" }, new Map([["a", [0]]]), "a"], "other", ['{"a":"x","b":1}', '{"a":[0]}', '"a"']],
    [[Uint8Array.of(0, 255), null], "other", ["00ff", null]],
    [[null, undefined], "null", [null, null]],
  ])("%o", async (values, type, cells) => {
    const table = await readTable(values.map((value) => ({ value })));
    expect([table.types[0], table.cells()[0]]).toEqual([type, cells]);
  });
});

test("a typed array is borrowed", async () => {
  const values = Float64Array.of(9, 1.5, 2.5).subarray(1);
  const { typed, cells } = await readTable({ values, bytes: Buffer.from([7, 8]) });
  expect(typed[0].chunks[0].values.buffer).toBe(values.buffer);
  expect(cells().flat()).toEqual([1.5, 2.5, 7, 8]);
});

test("rows may lack keys, and any key is an ordinary column", async () => {
  const table = await readTable(JSON.parse('[{"__proto__":1,"":2},{"constructor":3}]'));
  expect(table.names).toEqual(["__proto__", "column_2", "constructor"]);
  expect(table.cells().flat()).toEqual([1, null, 2, null, null, 3]);
});

test("columns may be named like the parts of other sources", async () => {
  const names = ["schema", "data", "numRows", "lazy", "getReader", "length", "2024"];
  expect((await readTable(new Map(names.map((name) => [name, [1]])))).names).toEqual(names);
  expect((await readTable(Object.fromEntries(names.map((name) => [name, [1]])))).names).toHaveLength(names.length);
});

test("text longer than one chunk keeps every row in place", async () => {
  const text = Array.from({ length: 40_000 }, (_, row) => (row % 7 ? `${row > 20_000 ? "é" : "e"}${row}` : null));
  expect((await readTable({ text })).cells()[0]).toEqual(text);
});

const loop = {};
loop.self = loop;

test.each([
  ["columns of two lengths", { a: [1], b: [1, 2] }, "INVALID_SOURCE", /"a" has 1 and "b" has 2/],
  ["a single row", { a: 1 }, "INVALID_SOURCE", /"a" is not an array/],
  ["rows that are arrays", [[1, 2]], "INVALID_SOURCE", /Row 0 is not an object/],
  ["no rows", [], "EMPTY_INPUT", /no columns/],
  ["a value that holds itself", [{ a: loop }], "LIMIT_EXCEEDED", /holds itself/],
])("%s is refused", async (_, source, code, message) => {
  await expect(readTable(source)).rejects.toMatchObject(refusal(code, message));
});
