import { describe, expect, test } from "vitest";
import { check, openTable, profile, suggestChecks } from "../../ts/index.js";
import { csv } from "../support/tables.js";

const run = (source, rules, more, options) =>
  check(source, { schemaVersion: 1, rules, ...more }, { workers: 0, ...options });
const resultOf = async (source, rule, more) => (await run(source, [rule], more)).results[0];

const table = csv(
  "id,zip,city,state,net,tax,gross,day,paid,flag",
  "1,94103,Napa,CA,10,1,11,2024-01-01,2024-01-01 09:00,true",
  "2,94110,Napa,CA,20,2,22,2024-01-02,2024-01-01 23:00,false",
  "2,9411,Napa,WA,,3,33,2024-01-05,2024-01-06 00:00,maybe",
  "4,10001,Troy,NY,1.5,-999,7,2024-01-06,2024-01-07 10:00,true",
);
const sum = [{ factors: ["net"] }, { factors: ["tax"] }];

test.each([
  [{ kind: "type", column: "net", type: "integer" }, 3, [[3, 1.5]]],
  [{ kind: "type", column: "id", type: "float" }, 4, []],
  [{ kind: "type", column: "flag", type: "boolean" }, 4, [[2, "maybe"]]],
  [{ kind: "type", column: "zip", type: "string" }, 4, []],
  [{ kind: "type", column: "day", type: "datetime" }, 4, []],
  [{ kind: "complete", column: "net" }, 4, [[2, null]]],
  [{ kind: "range", column: "net", min: 1.5, max: 10 }, 3, [[1, 20]]],
  [{ kind: "range", column: "paid", max: "2024-01-06" }, 4, [[3, "2024-01-07T10:00:00"]]],
  [{ kind: "pattern", column: "zip", pattern: "\\d{5}" }, 4, [[2, "9411"]]],
  [{ kind: "values", column: "state", values: ["CA", "NY"] }, 4, [[2, "WA"]]],
  [{ kind: "values", column: "id", values: [1, "2"] }, 4, [[3, 4]]],
  [{ kind: "key", columns: ["id"] }, 4, [[2, 2]]],
  [{ kind: "key", columns: ["id", "net"] }, 3, []],
  [{ kind: "dependency", determinants: ["city"], column: "state" }, 4, [[2, "WA"]]],
  [{ kind: "identity", column: "gross", terms: sum }, 3, [[3, 7]]],
  [{ kind: "identity", column: "tax", terms: [{ factors: ["gross"] }], divisor: [{ weight: 11 }] }, 4, [[3, -999]]],
  [{ kind: "ordering", low: "day", high: "paid" }, 4, [[1, "2024-01-02"]]],
])("%j names the rows that fail it", async (rule, tested, failing) => {
  const result = await resultOf(table, rule);
  expect(result).toMatchObject({ rule, tested, failures: failing.length, passed: failing.length === 0 });
  expect(result.examples.map(({ row, value, line }) => [row, value, line])).toEqual(
    failing.map(([row, value]) => [row, value, row + 2]),
  );
});

test("a cadence counts absent periods, and names the row that follows them", async () => {
  const result = await resultOf(table, { kind: "cadence", time: ["day"], step: { unit: "day", size: 1 } });
  expect(result).toMatchObject({ tested: 6, failures: 2, examples: [{ row: 2, column: "day", value: "2024-01-05" }] });
});

test("absent and unexpected columns are named", async () => {
  const result = await resultOf(csv("a,b,c", "1,2,3"), { kind: "columns", required: ["a", "z"], extra: ["b"] });
  expect(result.examples).toEqual(["z", "c"].map((column) => ({ row: null, column, value: null })));
});

test("a placeholder is passed over", async () => {
  const placeholders = [{ column: "tax", values: [-999] }];
  expect(await resultOf(table, { kind: "identity", column: "gross", terms: sum }, { placeholders })).toMatchObject({
    passed: true,
    tested: 2,
  });
});

test("a cell that does not fit its type fails that rule, and the others go on with the rest", async () => {
  const rules = [
    { kind: "type", column: "n", type: "integer" },
    { kind: "range", column: "n", max: 5 },
  ];
  const { results } = await run(csv("n,x", "1,a", "oops,a", "9,a", "2.5,a"), rules);
  expect(results.map(({ examples }) => examples.map(({ value }) => value))).toEqual([["oops", "2.5"], ["9"]]);
});

test("the largest integers are told apart", async () => {
  const result = await resultOf(csv("n", "9007199254740992", "9007199254740993"), {
    kind: "values",
    column: "n",
    values: ["9007199254740993"],
  });
  expect(result.examples).toMatchObject([{ row: 0 }]);
});

test("the document says how to read, and the call's own choice wins", async () => {
  const source = csv("d;n", "03/04/2024;1");
  const rules = [
    { kind: "range", column: "d", min: "2024-04-01" },
    { kind: "columns", required: ["d", "n"], extra: ["gone"] },
  ];
  const read = { delimiter: ";", dayFirst: true, missing: { gone: ["?"] } };
  expect((await run(source, rules, { read })).passed).toBe(true);
  expect((await run(source, rules, { read }, { read: { dayFirst: false } })).passed).toBe(false);
  const sorted = await (await openTable(source, { workers: 0, read: { dayFirst: true } })).sort("n");
  expect((await run(sorted, rules, { read })).passed).toBe(true);
});

describe("the verdict", () => {
  const rule = { kind: "complete", column: "net" };

  test.each([
    [{}, false, false],
    [{ tolerance: 0.25 }, true, true],
    [{ tolerance: 0.24 }, false, false],
    [{ severity: "warning" }, false, true],
  ])("with %j the rule passes: %s, and the table: %s", async (settings, rulePasses, tablePasses) => {
    const { passed, results } = await run(table, [{ ...rule, ...settings }]);
    expect([results[0].passed, passed]).toEqual([rulePasses, tablePasses]);
  });

  test.each([
    [{ kind: "complete", column: "nett" }, /no column "nett"\. Did you mean "net"/],
    [{ kind: "range", column: "city", min: 0 }, /city is of type string/],
    [{ kind: "range", column: "day", min: "2024-02-30" }, /not an ISO 8601 time/],
    [{ kind: "pattern", column: "city", pattern: "(a" }, /unclosed group/],
    [{ kind: "pattern", column: "city", pattern: "((a{999}){999}){999}" }, /exceeded limit/],
    [{ kind: "ordering", low: "day", high: "net" }, /Only one of day and net/],
    [{ kind: "cadence", time: ["city"], step: { unit: "day", size: 1 } }, /cannot be counted in days/],
  ])("%j cannot run, and so fails the table whatever its severity and tolerance", async (broken, reason) => {
    const { passed, results } = await run(table, [{ ...broken, severity: "note", tolerance: 1 }]);
    expect([passed, results[0].passed]).toEqual([false, false]);
    expect(results[0].reason).toMatch(reason);
  });

  test("a pattern that would make a backtracking engine hang is simply tested", async () => {
    const result = await resultOf(
      { text: ["a".repeat(50_000)] },
      { kind: "pattern", column: "text", pattern: "(a+)+b" },
    );
    expect(result.failures).toBe(1);
  });
});

test.each([
  [null, /must be a checks document/],
  [{ rules: [] }, /rules is empty/],
  [{ schemaVersion: 2, rules: [] }, /needs a later tabsight/],
  [{ schemaVersion: 1, findings: [] }, /This is a report/],
  [{ schemaVersion: 1, rules: [{ kind: "rnage" }] }, /Did you mean "range"/],
  [{ schemaVersion: 1, rules: [{ kind: "range", column: "a", mni: 0 }] }, /Unknown field "mni" in rules\[0\]/],
  [{ schemaVersion: 1, rules: [{ kind: "range", column: "a" }] }, /needs min or max/],
  [{ schemaVersion: 1, rules: [{ kind: "ordering", low: "a" }] }, /rules\[0\] needs high/],
  [{ schemaVersion: 1, rules: [{ kind: "complete", column: "a", tolerance: 5 }] }, /from 0 to 1/],
])("the document %j is refused with its fault", async (checks, message) => {
  await expect(check(table, checks)).rejects.toMatchObject({
    code: "INVALID_CHECKS",
    message: expect.stringMatching(message),
  });
});

test.each([
  [{ min: 4, max: 4 }, true],
  [{ min: 5 }, false],
  [{ max: 3 }, false],
])("4 rows against %o pass: %s", async (bounds, passed) => {
  expect((await run(table, [{ kind: "rows", ...bounds }])).passed).toBe(passed);
});

test("a header with no rows fails the suggested checks", async () => {
  const checks = suggestChecks(await profile(csv("id,city", "1,Napa", "2,Troy"), { workers: 0 }));
  const { passed, results } = await check(csv("id,city"), checks, { workers: 0 });
  expect([passed, results.filter((result) => !result.passed).map(({ rule }) => rule.kind)]).toEqual([false, ["rows"]]);
});

test.each([
  [{ read: { missing: { City: ["Napa"] } } }],
  [{ read: { types: { City: "string" } } }],
  [{ placeholders: [{ column: "City", values: ["Napa"] }] }],
  [{}, { read: { missing: { City: ["Napa"] } } }],
])("a misspelt column in %j is an error, and not ignored", async (more, options = {}) => {
  await expect(run(table, [{ kind: "complete", column: "city" }], more, options)).rejects.toThrow('mean "city"?');
});

test("a file with another separator than the document's is told so", async () => {
  const { reason } = await resultOf(csv("a;b", "1;2"), { kind: "complete", column: "b" }, { read: { delimiter: "," } });
  expect(reason).toBe('The table has no column "b". Its header is separated by ";", and read.delimiter is ",".');
});

test("booleans may be listed as the file spells them", async () => {
  const { examples } = await resultOf(csv("f,n", "TRUE,1", "FALSE,2"), {
    kind: "values",
    column: "f",
    values: ["TRUE"],
  });
  expect(examples.map(({ row }) => row)).toEqual([1]);
});

test("an infinity is not a whole number", async () => {
  const { failures, examples } = await resultOf(
    { n: [Infinity, 1, 1.5] },
    { kind: "type", column: "n", type: "integer" },
  );
  expect([failures, examples.map(({ row }) => row)]).toEqual([2, [0, 2]]);
});

test.each([
  ["01/02/2024", "date", "read.dayFirst"],
  ["1,234", "float", "read.decimal"],
])("%s, which can be read in two ways, asks for a choice", async (cell, type, option) => {
  const { reason } = await resultOf(csv("a;b", `${cell};x`, `${cell};y`), { kind: "type", column: "a", type });
  expect(reason).toContain(option);
});

test("a 32-bit float equals the decimal that it was written as", async () => {
  const rules = [
    { kind: "range", column: "x", min: 0.7, max: 0.8 },
    { kind: "values", column: "x", values: [0.7, 0.8] },
  ];
  const placeholders = [{ column: "x", values: [-999.9] }];
  const { results } = await run({ x: Float32Array.of(0.7, 0.8, -999.9, 0.80001) }, rules, { placeholders });
  expect(results.map(({ examples }) => examples.map(({ row }) => row))).toEqual([[3], [3]]);
});

test.each([
  ["a JSON file", (rows) => csv(JSON.stringify(rows))],
  ["row objects", (rows) => rows],
])("the dates of %s are the text that a rule takes them for, and its numbers are not", async (_, sourceOf) => {
  const rows = ["2024-01-01 10:00", "2024-01-02T11:00"].map((at) => ({ at, n: 1 }));
  const { results } = await run(sourceOf(rows), [
    { kind: "type", column: "at", type: "string" },
    { kind: "pattern", column: "at", pattern: "[\\d-]+T[\\d:]+" },
    { kind: "type", column: "n", type: "string" },
  ]);
  expect(results.map(({ examples }) => examples.map(({ value }) => value))).toEqual([[], ["2024-01-01 10:00"], [1, 1]]);
});
