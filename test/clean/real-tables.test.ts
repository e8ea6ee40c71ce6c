import { expect, it } from "vitest";
import { planClean } from "../../ts/clean/clean.js";
import { openTable } from "../../ts/table/open-table.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { expectAccounted } from "./accounting.js";
import { changesIn, cleaned } from "./cleaned.js";

const TABLES = [
  "airports",
  "co2_mm_mlo",
  "country_codes",
  "penguins_raw",
  "recent_grads",
  "telco_churn",
  "us_employment",
];

async function textRows(path) {
  const { columnNames } = await openTable(path);
  const types = Object.fromEntries(columnNames.map((name) => [name, "string"]));
  return (await openTable(path, { read: { types, missing: [] } })).toObjects();
}

describeWithSharedData("real tables", () => {
  it.each(TABLES)("%s changes by what the audit says, once, and reads back from CSV", async (name) => {
    const path = sharedPath(`tables/${name}.csv`);
    const result = await cleaned(path);
    expectAccounted(await textRows(path), result);
    expect(changesIn(await planClean(result.table))).toEqual([]);
    const saved = await openTable(await result.table.toCsv({ escapeFormulas: false }));
    expect(JSON.stringify(await saved.toObjects()) === JSON.stringify(result.rows)).toBe(true);
  });

  it("keeps Namibia and North America", async () => {
    const { rows } = await cleaned(sharedPath("tables/country_codes.csv"));
    const country = (name) => rows.find((row) => row.official_name_en === name);
    expect([country("Namibia").iso3166_1_alpha_2, country("Canada").continent]).toEqual(["NA", "NA"]);
  });
});
