import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { refusal } from "../formats/read-table.js";
import { contentOf, folderOf, open, parquet } from "./folders.js";

const namesOf = ({ shape }) => shape.files.map(({ name }) => name);

test("a folder's tables are read in order of name, without its markers, and other files are named", async () => {
  const folder = await folderOf({
    "b.parquet": { n: [2, 3] },
    "a/z.csv": "n\n1\n",
    _SUCCESS: "",
    ".b.parquet.crc": "x",
    "_temporary/c.parquet": { n: [9] },
    "README.md": "Notes",
  });
  symlinkSync(folder, join(folder, "a/loop"));
  const dataset = await open(folder);
  expect([dataset.rowCount, dataset.columnNames, namesOf(dataset)]).toEqual([3, ["n"], ["a/z.csv", "b.parquet"]]);
  expect(dataset.problems).toEqual([{ kind: "not-a-table", files: ["README.md"] }]);
  expect(await contentOf(dataset)).toEqual({ n: ["integer", 1, 2, 3] });
});

test("a glob matches at its own depth, a list keeps its order, and a real path is no glob", async () => {
  const folder = await folderOf({ "a.csv": "n\n1\n", "[b].csv": "n\n2\n", "in/c.csv": "n\n3\n", "d.tsv": "n\n4\n" });
  expect(namesOf(await open(`${folder}/*.csv`))).toEqual(["[b].csv", "a.csv"]);
  expect(namesOf(await open(`${folder}/**/{c,d}.?sv`))).toEqual(["d.tsv", "in/c.csv"]);
  expect(namesOf(await open([`${folder}/in`, `${folder}/[b].csv`]))).toEqual(["in/c.csv", "[b].csv"]);
});

test("Hive folders become typed columns", async () => {
  const folder = await folderOf({
    "month=01/day=2024-01-31/zip=02115/city=S%C3%A3o Paulo/a.parquet": { n: [1, 2] },
    "month=12/day=2024-12-01/zip=94103/city=__HIVE_DEFAULT_PARTITION__/a.parquet": { n: [3] },
  });
  const dataset = await open(folder);
  expect(dataset.columns.map(({ type }) => type)).toEqual(["integer", "integer", "date", "string", "string"]);
  expect(await contentOf(dataset)).toEqual({
    n: ["integer", 1, 2, 3],
    month: ["integer", 1, 1, 12],
    day: ["date", "2024-01-31", "2024-01-31", "2024-12-01"],
    zip: ["string", "02115", "02115", "94103"],
    city: ["string", "São Paulo", "São Paulo", null],
  });
  expect((await contentOf(dataset, { read: { types: { month: "string" } } })).month).toEqual([
    "string",
    "01",
    "01",
    "12",
  ]);
});

test.each([
  [["1.1", "1.10"]],
  [["0.12345678901234567891", "0.5"]],
  [["2024-01-01T10:00", "2024-01-01T10:00Z"]],
  [["2024-01-01", "2024-13-45"]],
])("the folders %j stay text, since no other type keeps them", async (texts) => {
  const file = new Blob(["n\n1\n"]);
  const dataset = await open(texts.map((text, at) => ({ path: `in/${at}/v=${text}/a.csv`, file })));
  expect([dataset.columns[1].type, (await contentOf(dataset)).v]).toEqual(["string", ["string", ...texts]]);
});

test("a dropped folder's Files are sorted and partitioned like a folder on disk", async () => {
  const file = new File([await parquet({ n: [1] })], "a.parquet");
  const dropped = ["sales/k=b/a.parquet", "sales/.DS_Store", "sales/k=a/a.parquet"].map((path) => ({ path, file }));
  expect(await contentOf(await open(dropped))).toEqual({ n: ["integer", 1, 1], k: ["string", "a", "b"] });
  expect((await open([file, file])).rowCount).toBe(2);
});

test("an unreadable file is an error that names it, or under `skipUnreadable` a problem", async () => {
  const folder = await folderOf({ "a.parquet": { n: [1] }, "b.parquet": "PAR1\x15\x00cut off", "c.parquet": "" });
  await expect(open(folder)).rejects.toMatchObject(
    refusal("MALFORMED_FILE", /b\.parquet.*cut off.*c\.parquet.*skipUnreadable/),
  );
  const { rowCount, problems } = await open(folder, { skipUnreadable: true });
  expect([rowCount, problems.map(({ kind, files }) => `${kind} ${files}`)]).toEqual([
    1,
    ["unreadable b.parquet", "unreadable c.parquet"],
  ]);
});

test("a file that changed after the open is an error", async () => {
  const folder = await folderOf({ "a.csv": "n\n1\n" });
  const dataset = await open(folder);
  await folderOf({ "a.csv": "n\n1\n2\n" }, folder);
  await expect(contentOf(dataset)).rejects.toMatchObject(refusal("SOURCE_CHANGED", /a\.csv/));
});

test.each([
  ["an empty folder", { _SUCCESS: "" }, "", {}, "EMPTY_INPUT", /no file to read/],
  ["a missing folder", {}, "/gone", {}, "FILE_NOT_FOUND", /gone/],
  ["a glob with no match", {}, "/*.csv", {}, "FILE_NOT_FOUND", /No file matches/],
  ["a Delta table", { "_delta_log/0.json": "{}", "a.csv": "n\n1" }, "", {}, "UNSUPPORTED", /deleted rows/],
  ["an unknown column", { "a.csv": "price\n1" }, "", { columns: ["prise"] }, "UNKNOWN_COLUMN", /"price"/],
  ["a cancelled open", { "a.csv": "n\n1" }, "", { signal: AbortSignal.abort() }, "ABORTED", /cancelled/],
])("%s is refused", async (_, files, ending, options, code, message) => {
  await expect(open((await folderOf(files)) + ending, options)).rejects.toMatchObject(refusal(code, message));
});
