import fc from "fast-check";
import { expect, test } from "vitest";
import { openTable, profile } from "../../ts/index.js";
import { csv } from "../support/tables.js";

const values = fc.array(
  fc.oneof(fc.integer({ min: -9, max: 9 }), fc.float(), fc.constant(null), fc.constant(Infinity)),
  { maxLength: 30 },
);

function naiveQuantile(cells, share) {
  const finite = cells.filter(Number.isFinite).sort((a, b) => a - b);
  const place = (finite.length - 1) * share;
  const [low, high] = [finite[Math.floor(place)], finite[Math.ceil(place)]];
  return finite.length === 0 ? null : low + (high - low) * (place % 1) + 0;
}

test("minimum, maximum and quantiles are right in any order, with nulls anywhere", async () => {
  const property = fc.asyncProperty(values, fc.double({ min: 0, max: 1, noNaN: true }), async (x, share) => {
    const table = await openTable({ x });
    const inOrder = x.filter((cell) => cell !== null && !Number.isNaN(cell)).sort((a, b) => a - b);
    const scattered = await openTable({
      x: x.map((cell) => (cell === null || Number.isNaN(cell) ? cell : inOrder.shift())),
    });
    for (const form of [
      table,
      await table.sort("x"),
      await table.sort("x", { descending: true }),
      await scattered.setSorted("x"),
    ]) {
      const column = form.column("x");
      expect([await column.min(), await column.quantile(share), await column.max()]).toEqual(
        [0, share, 1].map((q) => naiveQuantile(x, q)),
      );
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test("a sort is stable, puts missing values last, and leaves the first table alone", async () => {
  const table = await openTable({ key: ["b", null, "a", "b"], at: [0, 1, 2, 3] });
  const sorted = await table.sort("key", { descending: true });
  expect((await sorted.toObjects()).map(({ at }) => at)).toEqual([0, 3, 2, 1]);
  expect([await sorted.column("key").sortOrder(), await table.column("key").sortOrder()]).toEqual(["descending", null]);
  expect(await table.column("at").sortOrder()).toBe("ascending");
  expect((await profile(sorted)).columns[0].sorted).toBe("descending");
});

test("a wrong declaration names the first row out of order", async () => {
  const table = await openTable({ x: [1, null, 5, 4, 3] });
  await expect(table.setSorted("x")).rejects.toMatchObject({
    code: "NOT_SORTED",
    message: expect.stringContaining("row 3"),
  });
  await expect(table.setSorted("x", { descending: true })).rejects.toThrow("row 2");
});

test("look-ups are exact for large integers and dates", async () => {
  const table = await openTable(csv("n,day", "9007199254740993,2024-01-05", "9007199254740997,2024-01-01"));
  expect(await table.column("n").quantile(0.5)).toBe("9007199254740995");
  expect([await table.column("day").min(), await table.column("day").quantile(0.5)]).toEqual([
    "2024-01-01",
    "2024-01-03",
  ]);
});

test("rows come back as objects, as Arrow and as CSV", async () => {
  const table = await openTable(csv("__proto__,b", "1,x", "2,", "3,z"));
  expect([table.rowCount, table.columnNames]).toEqual([3, ["__proto__", "b"]]);
  expect(JSON.stringify(await table.toObjects({ offset: 1, limit: 5 }))).toBe(
    '[{"__proto__":2,"b":null},{"__proto__":3,"b":"z"}]',
  );
  expect(await table.toObjects({ offset: 9 })).toEqual([]);
  expect([...(await table.toArrow()).getChild("b")]).toEqual(["x", null, "z"]);
  expect(await (await table.toCsv()).text()).toBe("__proto__,b\n1,x\n2,\n3,z\n");
});

test("an open table can be read another way, even from a one-shot stream", async () => {
  const table = await openTable(new Blob([csv("a", "1", "2")]).stream());
  expect((await profile(table, { read: { types: { a: "string" } } })).columns[0].type).toBe("string");
});

test("mistakes are typed errors, and a closed table refuses all work", async () => {
  const table = await openTable({ price: [1, 2] });
  const column = table.column("price");
  expect(() => table.column("prise")).toThrow('Did you mean "price"');
  await expect(column.quantile(50)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  table.close();
  for (const work of [() => column.min(), () => table.toObjects(), () => profile(table)]) {
    await expect(work()).rejects.toMatchObject({ code: "TABLE_CLOSED" });
  }
});

test("a sort keeps 32-bit floats as they were written", async () => {
  const sorted = await (await openTable({ x: Float32Array.of(0.3, 0.1) })).sort("x");
  expect(await (await sorted.toCsv()).text()).toBe("x\n0.1\n0.3\n");
});
