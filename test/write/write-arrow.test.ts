import { Dictionary, Int8, Table, tableFromIPC, Utf8, vectorFromArray } from "apache-arrow";
import { expect, test } from "vitest";
import { toArrowTable } from "../../ts/write/to-arrow-table.js";
import { writeArrow } from "../../ts/write/write-arrow.js";
import { readTable, withRunner } from "../formats/read-table.js";

const bytesOf = async (columns, workers) =>
  Buffer.from(await (await withRunner((runner) => writeArrow(columns, runner), workers)).arrayBuffer());

test.each([
  [3, "Int8"],
  [100, "Int32"],
])("batches with %i entries each in dictionaries of their own share one, with %s indices", async (count, indices) => {
  const type = new Dictionary(new Utf8(), new Int8());
  const batches = ["a", "b"].map((prefix) => ["both", null, ...Array.from({ length: count }, (_, at) => prefix + at)]);
  const [first, second] = batches.map((labels) => new Table({ label: vectorFromArray(labels, type) }));
  const column = tableFromIPC(await bytesOf((await readTable(first.concat(second))).columns)).getChild("label");
  expect([...column]).toEqual(batches.flat());
  expect([String(column.type.indices), column.data[0].dictionary.length]).toEqual([indices, 2 * count + 1]);
});

test("changed columns line up with the batches of untouched ones, whose buffers are not copied", async () => {
  const values = Float64Array.of(1, 2, 3);
  const whole = new Table({ kept: vectorFromArray(values) });
  const [kept] = (await readTable(whole.slice(0, 1).concat(whole.slice(1)))).columns;
  const [changed] = (await readTable({ changed: ["a", null, "c"] })).columns;
  const table = await withRunner((runner) => toArrowTable([changed, { ...kept, name: "renamed" }], runner));
  expect(table.toArray().flatMap((row) => [row.changed, row.renamed])).toEqual(["a", 1, null, 2, "c", 3]);
  expect(table.getChild("renamed").data[1].values.buffer).toBe(values.buffer);
});

test("the bytes depend neither on workers nor on how the values were stored", async () => {
  const n = Array.from({ length: 70_000 }, (_, row) => row % 100);
  const [narrow, wide] = await Promise.all([
    readTable({ n: Int8Array.from(n) }),
    readTable(Buffer.from(`n\n${n.join("\n")}`)),
  ]);
  expect((await bytesOf(narrow.columns, 0)).equals(await bytesOf(wide.columns, 2))).toBe(true);
});
