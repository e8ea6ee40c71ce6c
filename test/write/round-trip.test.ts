import { readFileSync } from "node:fs";
import { tableFromIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { takeColumns } from "../../ts/table/take-table.js";
import { toArrowTable } from "../../ts/write/to-arrow-table.js";
import { writeArrow } from "../../ts/write/write-arrow.js";
import { writeParquet } from "../../ts/write/write-parquet.js";
import { integrationCases } from "../formats/format-files.js";
import { readTable, withRunner } from "../formats/read-table.js";
import { describeWithSharedData } from "../support/shared-data.js";

// apache-arrow reads a child's empty name back as null.
const typeNames = ({ columns }) => columns.map(({ arrow }) => String(arrow.field.type).replaceAll("null:", ":"));
const rewrite = async (write, columns) => readTable(await withRunner((runner) => write(columns, runner)));
const changed = (columns) => columns.map(({ name, typed }) => ({ name, typed }));

describeWithSharedData("every Arrow type, written and read again", () => {
  const cases = integrationCases().readable.filter(({ name }) => /^(cpp|4\.0)/.test(name));

  test.each(cases)("$name comes back identical when untouched", async ({ stem }) => {
    const source = await readTable(`${stem}.stream`);
    for (const write of [toArrowTable, writeArrow]) {
      const written = await rewrite(write, source.columns);
      expect([written.names, typeNames(written)]).toEqual([source.names, typeNames(source)]);
      expect(written.cells()).toEqual(source.cells());
    }
    expect((await rewrite(writeParquet, source.columns)).cells()).toEqual(source.cells());
  });

  test.each(cases)("$name keeps its values when written from them", async ({ stem }) => {
    const source = await readTable(`${stem}.stream`);
    for (const write of [writeArrow, writeParquet]) {
      expect((await rewrite(write, changed(source.columns))).cells()).toEqual(source.cells());
    }
  });

  test.each(cases)("$name keeps its types when its rows are reordered and dropped", async ({ stem }) => {
    const source = await readTable(`${stem}.stream`);
    const rows = [...Array(source.raw.rowCount).keys()].filter((row) => row % 3 !== 1).reverse();
    const taken = await withRunner((runner) => takeColumns(source.columns, Uint32Array.from(rows), runner));
    const written = await rewrite(writeArrow, taken);
    expect(typeNames(written)).toEqual(typeNames(source));
    expect(written.cells()).toEqual(source.cells().map((cells) => rows.map((row) => cells[row])));
  });

  // apache-arrow cannot open this one's duplicate names itself.
  test.each(cases.filter(({ name }) => !name.includes("duplicate")))(
    "a slice of $name is read and written",
    async ({ stem }) => {
      const whole = await readTable(`${stem}.stream`);
      const slice = await readTable(tableFromIPC(readFileSync(`${stem}.stream`)).slice(3, 12));
      expect(slice.cells()).toEqual(whole.cells().map((cells) => cells.slice(3, 12)));
      expect((await rewrite(writeArrow, slice.columns)).cells()).toEqual(slice.cells());
    },
  );
});
