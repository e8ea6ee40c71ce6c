import { expect, test } from "vitest";
import { writeXlsx } from "../../ts/write/write-xlsx.js";
import { readTable, refusal, withRunner } from "../formats/read-table.js";

async function workbookOf(source) {
  const { columns } = await readTable(source);
  return withRunner((runner) => writeXlsx(columns, runner));
}

test("every type reads back, and text stays text", async () => {
  const source = Buffer.from(`text,n,x,flag,day,at
=1+1,1,0.1,true,2024-02-29,2024-02-29 23:59:59.5
007,,1e300,false,1900-03-01,
<b> & _x0041_,-3,,,,1970-01-01 00:00:00
`);
  const [written, original] = [await readTable(await workbookOf(source)), await readTable(source)];
  expect([written.names, written.types, written.cells()]).toEqual([original.names, original.types, original.cells()]);
});

test("what Excel would round or misplace is written as text", async () => {
  const source = Buffer.from("id,day,at\n9007199254740993,1850-01-01,2024-01-01 00:00:00.000001\n");
  const { cells } = await readTable(await workbookOf(source), {
    read: { types: { id: "string", day: "string", at: "string" } },
  });
  expect(cells().flat()).toEqual(["9007199254740993", "1850-01-01", "2024-01-01T00:00:00.000001"]);
});

test.each([
  ["a cell", { note: ["", "x".repeat(32_768)] }, /Row 1 of column "note"/],
  ["a table", { n: new Uint8Array(2 ** 20) }, /holds 1048575 rows/],
])("%s too large for a sheet is refused", async (_, source, message) => {
  await expect(workbookOf(source)).rejects.toMatchObject(refusal("LIMIT_EXCEEDED", message));
});
