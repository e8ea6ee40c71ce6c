import { expect, test } from "vitest";
import { chunked } from "../../ts/column/chunked.js";
import { columnType } from "../../ts/column/typed-col.js";
import { Runner } from "../../ts/pool/runner.js";
import { parseColumn } from "../../ts/read/text/parse-column.js";
import { cellsOf } from "./read-text.js";

/** One chunk for each cell, behind a dictionary with an entry that no row uses. */
function textColumn(cells) {
  const chunk = (cell) => {
    const bytes = new TextEncoder().encode(`0.5${cell}`);
    return { bytes, offsets: Int32Array.of(0, 3, bytes.length), indices: Uint8Array.of(1) };
  };
  return { kind: "StrOwned", masked: ["?"], ...chunked(cells.map(chunk)) };
}

test.each([
  ["number", ["1", "C2", "NA", "?", "007", " 3 "], {}, "integer", [1, null, null, null, null, 3], [1, 4]],
  ["number", ["9007199254740993", "x"], {}, "integer", ["9007199254740993", null], [1]],
  ["number", ["9007199254740993", "0.25"], {}, "decimal", ["9007199254740993", 0.25], []],
  ["number", ["2", "2,4"], { decimal: "." }, "integer", [2, null], [1]],
  ["number", ["1.234,56", "1,5"], {}, "float", [1234.56, 1.5], []],
  ["number", ["(5)", "3"], {}, "integer", [null, 3], [0]],
  ["number", ["(5)", "(2.5)", "x"], {}, "float", [-5, -2.5, null], [2]],
  ["boolean", ["TRUE", "maybe"], {}, "boolean", [true, null], [1]],
  ["date", ["03/04/2024", "25/04/2024", "soon"], {}, "date", ["2024-04-03", "2024-04-25", null], [2]],
  ["date", ["03/04/2024", "2024-01-31"], {}, "date", [null, "2024-01-31"], [0]],
  ["date", ["03/04/2024"], { dayFirst: false }, "date", ["2024-03-04"], []],
  ["date", ["2024-01-31", "2024-01-31 10:00"], {}, "datetime", ["2024-01-31T00:00:00", "2024-01-31T10:00:00"], []],
])("as a %s, %j with %j gives %s values", async (as, cells, read, type, values, failed) => {
  const { parsed, failedRows, failedCount } = await parseColumn(textColumn(cells), as, read, new Runner(0));
  expect([columnType(parsed), cellsOf(parsed), failedRows, failedCount]).toEqual([type, values, failed, failed.length]);
});

test("the column shows that a two-digit year stands first, despite a cell that is no date", async () => {
  const cells = ["24-01-02", "24-01-31", "24-02-14", "24-03-09", "24-03-28", "soon"];
  const { parsed } = await parseColumn(textColumn(cells), "date", {}, new Runner(0));
  expect(cellsOf(parsed)).toEqual([...cells.slice(0, 5).map((cell) => `20${cell}`), null]);
});
