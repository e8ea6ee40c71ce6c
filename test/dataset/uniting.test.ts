import { expect, test } from "vitest";
import { check, compare, openTable, profile } from "../../ts/index.js";
import { parquetOf } from "../formats/duckdb.js";
import { orders } from "../support/tables.js";
import { contentOf, folderOf, open } from "./folders.js";

const BIG = "1234567890123456789012345.5";

test.each([
  ["1::TINYINT", "5000000000", ["integer", 1, 5e9]],
  ["-1", "5::UBIGINT", ["integer", -1, 5]],
  ["1", "18446744073709551615::UBIGINT", ["integer", 1, "18446744073709551615"]],
  ["-1", "18446744073709551615::UBIGINT", ["string", "-1", "18446744073709551615"]],
  ["1", "2.5::DOUBLE", ["float", 1, 2.5]],
  ["9007199254740993", "2.5::DOUBLE", ["string", "9007199254740993", "2.5"]],
  ["7", "0.000000000125", ["decimal", 7, 1.25e-10]],
  ["7", BIG, ["decimal", 7, BIG]],
  [
    "DATE '2024-01-02'",
    "TIMESTAMP_NS '2024-01-02 03:04:05.000000006'",
    ["datetime", "2024-01-02T00:00:00", "2024-01-02T03:04:05.000000006"],
  ],
  ["TIMESTAMP '2024-01-02'", "TIMESTAMPTZ '2024-01-02'", ["string", "2024-01-02T00:00:00", "2024-01-02T00:00:00Z"]],
  ["true", "'x'", ["string", "true", "x"]],
])("%s beside %s loses nothing", async (first, second, expected) => {
  const paths = [await parquetOf(`SELECT ${first} AS a`), await parquetOf(`SELECT ${second} AS a`)];
  const dataset = await open(paths);
  expect((await contentOf(dataset)).a).toEqual(expected);
  const { findings } = await profile(dataset, { workers: 0, budget: "quick" });
  expect(findings.some(({ evidence }) => evidence.problem === "type-conflict")).toBe(expected[0] === "string");
});

test("an absent column and a conflict are reported with their files, at the open and in the report", async () => {
  const folder = await folderOf({
    "a.csv": "id,price\n1,1.50\n",
    "b.csv": "price,id,note\nfree,2,x\n",
    "c.csv": "id,price\n3,2.00\n",
  });
  const dataset = await open(folder);
  expect(dataset.problems).toEqual([
    { kind: "type-conflict", column: "price", files: ["b.csv"], types: { here: "string", usual: "float" } },
    { kind: "absent-column", column: "note", files: ["a.csv", "c.csv"] },
  ]);
  expect(await contentOf(dataset)).toEqual({
    id: ["integer", 1, 2, 3],
    price: ["string", "1.50", "free", "2.00"],
    note: ["string", null, "x", null],
  });
  const claims = (await profile(dataset, { workers: 0 })).findings.map(({ claim }) => claim).join("\n");
  expect(claims).toMatch(/price is string in b\.csv but float in other files.*note is not in a\.csv and c\.csv/s);
  expect(JSON.stringify(await profile(dataset, { workers: 0, redact: true }))).not.toContain("b.csv");
});

test("a file that cannot settle the order of day and month follows the others", async () => {
  const dataset = await open(await folderOf({ "a.csv": "day\n03/04/2024\n", "b.csv": "day\n25/04/2024\n" }));
  expect([dataset.problems, await contentOf(dataset)]).toEqual([[], { day: ["date", "2024-04-03", "2024-04-25"] }]);
});

test("`columns` chooses and orders, and `read` may name a column that only some files have", async () => {
  const folder = await folderOf({ "k=1/a.parquet": { x: [1], y: [-999] }, "k=2/b.csv": "x,z\n2,3\n" });
  const dataset = await open(folder, { columns: ["k", "y"], read: { missing: { y: [-999] } } });
  expect(await contentOf(dataset)).toEqual({ k: ["integer", 1, 2], y: ["integer", null, null] });
});

test("nested types survive in the shape, and in what is written", async () => {
  const paths = [await parquetOf("SELECT {x: [1]} AS a"), await parquetOf("SELECT {x: [2, 3]} AS a")];
  const dataset = await open(paths);
  const { tableFromIPC } = await import("apache-arrow");
  expect(dataset.shape.schemas.map((schema) => String(tableFromIPC(schema).schema.fields))).toEqual([
    "a: Struct<{x:List<Int32>}>",
  ]);
  const table = await (await openTable(dataset, { workers: 0 })).toArrow();
  expect([...table.getChild("a").get(1).x]).toEqual([2, 3]);
});

test("a table cut into files has the cards and findings of the whole, and its `source.read` is accepted back", async () => {
  const whole = orders(600);
  const part = (start, end) =>
    Object.fromEntries(Object.entries(whole).map(([name, values]) => [name, values.slice(start, end)]));
  const dataset = await open(
    await folderOf({ "1.parquet": part(0, 1), "2.parquet": part(1, 250), "3.parquet": part(250) }),
  );
  const [cut, uncut] = [await profile(dataset, { workers: 2 }), await profile(whole, { workers: 0 })];
  expect([cut.columns, cut.findings]).toEqual([uncut.columns, uncut.findings]);
  expect(await profile(dataset, { workers: 0, read: cut.source.read })).toEqual(cut);
});

test("a file that does not show its decimal mark takes that of the others", async () => {
  const dataset = await open(await folderOf({ "a.csv": "n;k\n1,234;a\n2,500;b\n", "b.csv": "n;k\n1,5;c\n" }));
  expect([dataset.columns[0].type, dataset.problems]).toEqual(["float", []]);
  expect((await contentOf(dataset)).n).toEqual(["float", 1.234, 2.5, 1.5]);
});

test("a file that two parts of a list both hold is refused, and not counted twice", async () => {
  const folder = await folderOf({ "a.csv": "n\n1\n", "b.csv": "n\n2\n" });
  await expect(open([folder, `${folder}/a.*`])).rejects.toThrow("a.csv is in the dataset twice");
});

test("a check and a comparison say that a file was left out", async () => {
  const folder = await folderOf({ "a.csv": "n\n1\n", "b.json": "[{" });
  const dataset = await open(folder, { skipUnreadable: true });
  const { problems } = await check(dataset, { schemaVersion: 1, rules: [{ kind: "complete", column: "n" }] });
  expect(problems).toMatchObject([{ kind: "unreadable", files: ["b.json"] }]);
  expect((await compare(`${folder}/a.csv`, dataset)).headline).toContain("The second table leaves out 1 file.");
});

test.each([
  ["US", "NA,3", "NA"],
  ["US", "NA,NA", null],
  ["Peru", "NA,3", null],
])("beside a file of %s, the row %s starts with %s", async (value, row, expected) => {
  const folder = await folderOf({ "a.csv": `c,n\n${value},1\n`, "b.csv": `c,n\n${row}\n` });
  expect((await contentOf(await open(folder))).c).toEqual(["string", value, expected]);
});

test.each([
  ['"1,234",a', [1.234, 1.5, 2.5]],
  ['"1,234",0.5', [1234, 1.5, 2.5]],
])("beside a comma-separated file with decimal commas, the row %s gives %j", async (row, expected) => {
  const folder = await folderOf({ "a.csv": `n,k\n${row}\n`, "b.csv": 'n,k\n"1,5",\n"2,5",\n' });
  expect((await contentOf(await open(folder))).n).toEqual(["float", ...expected]);
});

test("JSON's dates keep their spelling beside a file of other text", async () => {
  const folder = await folderOf({ "a.json": '[{"at":"2024-01-01 10:00"}]', "b.json": '[{"at":"soon"}]' });
  expect((await contentOf(await open(folder))).at).toEqual(["string", "2024-01-01 10:00", "soon"]);
});

test("a file too short to show where its year stands follows the others", async () => {
  const fileOf = (month, days) => `day,n\n${days.map((day) => `24-${month}-${day},1\n`).join("")}`;
  const days = Array.from({ length: 28 }, (_, day) => String(day + 1).padStart(2, "0"));
  const folder = await folderOf({ "a.csv": fileOf("01", days), "b.csv": fileOf("02", ["20"]) });
  expect((await contentOf(await open(folder))).day.slice(-2)).toEqual(["2024-01-28", "2024-02-20"]);
});
