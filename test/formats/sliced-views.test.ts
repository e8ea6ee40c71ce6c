import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import { kernelArray } from "../../ts/extract/arrow/kernel-array.js";
import { layoutOf } from "../../ts/extract/arrow/layout-of.js";
import { openTable } from "../../ts/index.js";
import { byteWeight } from "../../ts/pool/blocks.js";
import { range } from "../support/tables.js";

const cells = range(3000, (row) => (row % 7 === 0 ? null : `${row}é`.repeat(row % 9)));
const whole = new arrow.Table({ text: arrow.vectorFromArray(cells, new arrow.Utf8View()) });

test("a view column cut into many slices keeps its values", async () => {
  const slices = range(300, (slice) => whole.slice(10 * slice, 10 * slice + 10).batches).flat();
  const rows = await (await openTable(new arrow.Table(slices), { workers: 2 })).toObjects();
  expect(rows.map(({ text }) => text)).toEqual(cells);
});

test("a short slice of it is sent with only its own text", () => {
  const [data] = whole.getChild("text").slice(1500, 1510).data;
  expect(byteWeight(kernelArray(data, layoutOf(whole.schema.fields[0])))).toBeLessThan(1000);
});
