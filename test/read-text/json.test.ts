import { expect, test } from "vitest";
import { json, refusal } from "./read-text.js";

const ofKey = (...values) => json(`[${values.map((value) => `{"x":${value}}`)}]`);

test.each([
  [["1", "null", "9007199254740993"], "integer", [1, null, "9007199254740993"]],
  [["1", "2.5", "NaN", "-Infinity"], "float", [1, 2.5, null, "-Infinity"]],
  [["123456789012345678901234567890"], "decimal", ["123456789012345678901234567890"]],
  [["1", '""', '" "'], "integer", [1, null, null]],
  [["12E3", "1"], "float", [12_000, 1]],
  [["true", "false"], "boolean", [true, false]],
  [['"12"', '"007"', '""', '"NA"', "null"], "string", ["12", "007", "", "NA", null]],
  [["1", '"two"', "true"], "string", ["1", "two", "true"]],
  [['"caf\\u00e9\\n"'], "string", ["café\n"]],
  [['"2024-01-31"', '""'], "date", ["2024-01-31", null]],
  [['"2024-01-31T08:00:00.000+01:00"'], "datetime", ["2024-01-31T07:00:00Z"]],
  [["[1]", "[]", "null"], "other", ["[1]", "[]", null]],
  [['"a"', '{"b": 1.0, "a": [ "\\u0041" ]}'], "other", ['"a"', '{"a":["A"],"b":1}']],
])("the JSON values %j are %s", async (cells, type, values) => {
  expect(await ofKey(...cells)).toMatchObject({ types: [type], values: [values] });
});

test("columns come in order of first appearance, and an absent key is missing", async () => {
  const { names, values, source, lineMap } = await json('{"b":1}\n\n{"__proto__":"x","b":2}\n{"":true}\n');
  expect(names).toEqual(["b", "__proto__", "column_3"]);
  expect(values).toEqual([
    [1, 2, null],
    [null, "x", null],
    [null, null, true],
  ]);
  expect([source.format, lineMap]).toEqual(["ndjson", { rows: [0, 1], lines: [1, 3] }]);
});

test("asText leaves dates and blank strings as text, and other values typed", async () => {
  const table = await json('[{"d":"2024-01-31","b":" ","n":1,"z":null}]', {}, { asText: true });
  expect(table).toMatchObject({
    types: ["string", "string", "integer", "null"],
    values: [["2024-01-31"], [" "], [1], [null]],
  });
});

test("types and missing apply to JSON, and the recorded choices read it alike", async () => {
  const text = '[{"n":"12","m":5,"t":[1]},{"n":"7","m":"n/a","t":"x"}]';
  const table = await json(text, { types: { n: "integer" }, missing: { m: ["n/a"] } });
  expect(table).toMatchObject({
    types: ["integer", "integer", "other"],
    values: [
      [12, 7],
      [5, null],
      ["[1]", '"x"'],
    ],
  });
  expect(await json(text, table.source.read)).toEqual(table);
});

test.each([
  ['{"a":1}\n{"a":}\n', "MALFORMED_FILE", /Line 2 is not valid JSON/],
  ['[{"a":1},\n{"a":2', "MALFORMED_FILE", /Line 2 .*the file ends/],
  ['[{"a":1},\n', "MALFORMED_FILE", /ends before the list/],
  ['[{"a":1}] x', "MALFORMED_FILE", /more follows/],
  ["[[1,2],[3,4]]", "NOT_A_TABLE", /list of objects/],
  ['{"count":2,"data":[{"a":1},{"a":2}]}', "NOT_A_TABLE", /under "data"/],
  ['{"a":[1,2],"b":[3,4]}', "NOT_A_TABLE", /single JSON object/],
  ["[]", "EMPTY_INPUT", /no records/],
  [`{"a":${"[".repeat(100_000)}`, "LIMIT_EXCEEDED", /nested more than 128/],
  [Buffer.from('{"a":1}\n{"a":"\xe9"}', "latin1"), "INVALID_ENCODING", /Line 2/],
])("bad JSON number %# is refused with its cause", async (text, code, message) => {
  await expect(json(text)).rejects.toMatchObject(refusal(code, message));
});

test("records whose keys never repeat are refused before they fill memory", async () => {
  const text = Array.from({ length: 100_000 }, (_, row) => `{"k${row}":1}`).join("\n");
  await expect(json(text)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  await expect(json(text, {}, { limits: { maxColumns: 5 } })).rejects.toMatchObject({ option: "limits.maxColumns" });
});
