import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { describeWithSharedData } from "../support/shared-data.js";
import { integrationCases } from "./format-files.js";
import { expectedValue, matches, parseIntegrationJson } from "./integration-json.js";
import { readTable, refusal } from "./read-table.js";

describeWithSharedData("Arrow's integration cases", () => {
  const files = (cases) =>
    cases.flatMap(({ name, stem }) =>
      ["stream", "arrow_file"].map((end) => [`${name}.${end}`, `${stem}.${end}`, stem]),
    );
  const { readable, bigEndian, undecodable } = integrationCases();

  test.each(files(readable))("%s gives the values of its JSON", async (_, path, stem) => {
    const { schema, batches, dictionaries } = parseIntegrationJson(
      gunzipSync(readFileSync(`${stem}.json.gz`)).toString(),
    );
    const table = await readTable(path);
    expect(table.names).toHaveLength(schema.fields.length);
    for (const [position, cells] of table.cells().entries()) {
      const expected = batches.flatMap(({ count, columns }) =>
        Array.from({ length: count }, (_, row) =>
          expectedValue(schema.fields[position], columns[position], row, dictionaries),
        ),
      );
      const isJson = table.typed[position].encoding === "json";
      const wrong = cells.filter(
        (cell, row) => !matches(isJson && cell ? parseIntegrationJson(cell) : cell, expected[row]),
      );
      expect([cells.length, wrong], table.names[position]).toEqual([expected.length, []]);
    }
  });

  test.each(files(bigEndian))("%s is refused as big-endian", async (_, path) => {
    await expect(readTable(path)).rejects.toMatchObject(refusal("UNSUPPORTED", /big-endian/));
  });

  test.each(files(undecodable))("%s is refused with its type's name", async (_, path) => {
    await expect(readTable(path)).rejects.toMatchObject(refusal("UNSUPPORTED", /ListView|RunEndEncoded/));
  });
});
