import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import { openTable } from "../../ts/index.js";
import { dataOf } from "../../ts/table/table.js";
import { range, seededRandom } from "../support/tables.js";

const ROWS = 3000;
const random = seededRandom(5);
const text = (row) => `${row}é`.repeat(row % 9);
const column = (type, valueAt) =>
  arrow.vectorFromArray(
    range(ROWS, (row) => (row > 500 && random() < 0.2 ? null : valueAt(row))),
    type,
  );
const whole = new arrow.Table({
  small: column(new arrow.Int8(), (row) => row % 100),
  large: column(new arrow.Int64(), (row) => BigInt(row) << 45n),
  half: column(new arrow.Float16(), (row) => row / 4),
  flag: column(new arrow.Bool(), () => random() < 0.5),
  text: column(new arrow.Utf8(), text),
  largeText: column(new arrow.LargeUtf8(), text),
  view: column(new arrow.Utf8View(), text),
  code: column(new arrow.FixedSizeBinary(3), (row) => Uint8Array.of(row, 1, row >> 8)),
});

function cutUp(table) {
  const batches = [];
  for (let start = 0; start < ROWS; ) {
    const end = Math.min(ROWS, start + 1 + Math.floor(random() * 20));
    batches.push(...table.slice(start, end).batches);
    start = end;
  }
  return new arrow.Table(batches);
}

test("hundreds of short chunks become one, with every cell in place", async () => {
  const table = await openTable(cutUp(whole));
  expect(dataOf(table).columns.map(({ typed }) => typed.chunks.length)).toEqual(range(whole.numCols, () => 1));
  expect(await table.toObjects()).toEqual(await (await openTable(whole)).toObjects());
});

test("a view that points past its own chunk's text is an error, though a neighbour's text lies there", async () => {
  const chunk = () =>
    new arrow.Table({ view: arrow.vectorFromArray(["more than twelve bytes"], new arrow.Utf8View()) });
  const tables = range(100, chunk);
  const { values, variadicBuffers } = tables[0].data[0].children[0];
  new Uint32Array(values.buffer, values.byteOffset)[3] = variadicBuffers[0].length;
  const damaged = new arrow.Table(tables.flatMap(({ batches }) => batches));
  await expect(openTable(damaged)).rejects.toMatchObject({ code: "MALFORMED_FILE" });
});
