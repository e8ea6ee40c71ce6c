import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as arrow from "apache-arrow";
import * as oldArrow from "apache-arrow-17";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeArrow } from "../../ts/write/write-arrow.js";
import { scratchFolder } from "../support/scratch.js";
import { readTable, refusal, withRunner } from "./read-table.js";

const { makeData, makeVector, Table, tableFromArrays, tableToIPC, vectorFromArray } = arrow;

const columnOf = (data) => new Table({ a: makeVector(data) });
const numbers = (length) =>
  tableFromArrays({ i: new BigInt64Array(length).fill(7n), f: new Float64Array(length).fill(0.5) });

describe("Int64 and Float64 are borrowed, not copied", () => {
  test.each(["stream", "file"])("from the bytes of an IPC %s", async (format) => {
    const bytes = tableToIPC(numbers(100), format);
    for (const { storage, chunks } of (await readTable(bytes)).typed) {
      expect([storage, chunks[0].values.buffer === bytes.buffer]).toEqual(["borrowed", true]);
    }
  });

  test("from each batch of a table", async () => {
    const table = numbers(3).concat(numbers(4));
    const [{ storage, chunks }] = (await readTable(table)).typed;
    expect(storage).toBe("chunked");
    expect(chunks.map(({ values }, at) => values.buffer === table.data[at].children[0].values.buffer)).toEqual([
      true,
      true,
    ]);
  });

  test("from the one shared block that a file's batch is read into", async () => {
    const path = join(scratchFolder(), "table.arrow");
    writeFileSync(path, tableToIPC(numbers(10_000), "file"));
    const [first, second] = (await readTable(path)).typed.map(({ chunks }) => chunks[0].values.buffer);
    expect([first instanceof SharedArrayBuffer, first === second]).toEqual([true, true]);
  });
});

test("IPC bytes at an odd address are read", async () => {
  const bytes = Uint8Array.of(0, ...tableToIPC(numbers(1))).subarray(1);
  expect((await readTable(bytes)).cells()).toEqual([[7], [0.5]]);
});

test("a table from another version of apache-arrow is read and written", async () => {
  const source = new oldArrow.Table({
    n: oldArrow.vectorFromArray([0, 1, null], new oldArrow.Int32()),
    s: oldArrow.vectorFromArray(["x", "a", "b"]),
    l: oldArrow.vectorFromArray([[0], [1, 2], null]),
    t: oldArrow.vectorFromArray([0, 1000, null], new oldArrow.TimestampMillisecond("UTC")),
  }).slice(1);
  const cells = [1, null, "a", "b", "[1,2]", null, "1970-01-01T00:00:01Z", null];
  const table = await readTable(source);
  expect(table.cells().flat()).toEqual(cells);
  const written = await withRunner((runner) => writeArrow(table.columns, runner));
  expect((await readTable(written)).cells().flat()).toEqual(cells);
});

describe("types", () => {
  const decimal128 = (...values) => {
    const data = new Uint32Array(BigInt64Array.from(values.flatMap((value) => [value, value >> 64n])).buffer);
    return makeData({ type: new arrow.Decimal(2, 38, 128), data });
  };
  const typed = (type, data) => makeData({ type, data });

  test.each([
    ["an empty int32 column", typed(new arrow.Int32(), new Int32Array(0)), "integer", []],
    ["half floats", typed(new arrow.Float16(), Uint16Array.of(0x3e00, 0xfc00)), "float", [1.5, "-Infinity"]],
    ["decimals", decimal128(10n, 1234567890123456789n), "decimal", [0.1, "12345678901234567.89"]],
    ["wide decimals", decimal128(-(10n ** 30n) - 1n, 20n), "decimal", [`-1${"0".repeat(28)}.01`, 0.2]],
    [
      "whole days in milliseconds",
      typed(new arrow.DateMillisecond(), BigInt64Array.of(-86_400_000n)),
      "date",
      ["1969-12-31"],
    ],
    [
      "dates with a time",
      typed(new arrow.DateMillisecond(), BigInt64Array.of(1000n)),
      "datetime",
      ["1970-01-01T00:00:01"],
    ],
    [
      "nanoseconds",
      typed(new arrow.TimestampNanosecond(), BigInt64Array.of(1n)),
      "datetime",
      ["1970-01-01T00:00:00.000000001"],
    ],
    ["times of day", typed(new arrow.TimeMillisecond(), Int32Array.of(3_600_500)), "string", ["01:00:00.500"]],
    ["durations", typed(new arrow.DurationMillisecond(), BigInt64Array.of(-1500n)), "decimal", [-1.5]],
  ])("%s", async (_, data, type, cells) => {
    const table = await readTable(columnOf(data));
    expect([table.types[0], table.cells()[0]]).toEqual([type, cells]);
  });

  test("batches that share a dictionary become one dictionary chunk", async () => {
    const table = new Table({ a: vectorFromArray(["x", null, "y", "x"]) });
    const { typed, cells } = await readTable(table.slice(0, 2).concat(table.slice(2)));
    expect([typed[0].chunks.length, typed[0].chunks[0].offsets.length, cells()[0]]).toEqual([
      1,
      3,
      ["x", null, "y", "x"],
    ]);
  });
});

describe("damage is refused", () => {
  const text = (valueOffsets, data) => columnOf(makeData({ type: new arrow.Utf8(), valueOffsets, data }));

  test.each([
    ["text that is not UTF-8", text(Int32Array.of(0, 1, 2), Uint8Array.of(0xc3, 0xa9)), /"a".*UTF-8/],
    ["offsets that go back", text(Int32Array.of(0, 2, 1, 2), Uint8Array.of(65, 66)), /"a".*outside/],
    ["a huge scale", columnOf(makeData({ type: new arrow.Decimal(2 ** 30, 9, 32), data: Uint32Array.of(1) })), /scale/],
    ["a cut-off file", tableToIPC(numbers(50), "file").slice(0, -20), /cut off.*footer/],
    ["a cut-off stream", tableToIPC(numbers(50)).slice(0, -20), /cut off.*inside a batch/],
  ])("%s", async (_, source, message) => {
    await expect(readTable(source)).rejects.toMatchObject(refusal("MALFORMED_FILE", message));
  });

  test("with a cause, wherever a byte is changed", async () => {
    const table = new Table({
      n: vectorFromArray([1, null, 3], new arrow.Int16()),
      d: vectorFromArray(["a", "b", null]),
      l: vectorFromArray([[true], [], [false, null]], new arrow.List(new arrow.Field("item", new arrow.Bool(), true))),
      s: vectorFromArray(["é", "", "longer than twelve bytes"], new arrow.Utf8View()),
    });
    const files = [tableToIPC(table), tableToIPC(table, "file")];
    const property = fc.asyncProperty(fc.constantFrom(...files), fc.nat(), fc.nat(255), async (file, place, byte) => {
      const damaged = file.with(8 + (place % (file.length - 8)), byte);
      const outcome = await readTable(damaged).then(
        ({ cells }) => cells(),
        (error) => error,
      );
      if (outcome instanceof Error)
        expect(outcome.code, outcome.stack).toMatch(/MALFORMED_FILE|UNSUPPORTED|LIMIT_EXCEEDED|NOT_A_TABLE/);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
