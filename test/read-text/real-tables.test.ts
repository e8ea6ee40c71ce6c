import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { csv, json } from "./read-text.js";

const bytesOf = (path) => readFileSync(sharedPath(path));

/** Rows, columns, and how often a value occurs in a column, from the data's README. */
const TABLES = [
  ["tables/bike_hour.csv", 17_379, 17, ["hum", 0, 22], ["dteday", "2011-01-02", 23]],
  ["tables/adult_train.csv", 32_561, 15, ["column_2", "?", 1836], ["column_11", 99_999, 159]],
  ["tables/adult_test.csv", 16_281, 15, ["column_7", "?", 966]],
  ["tables/telco_churn.csv", 7043, 21, ["TotalCharges", null, 11], ["InternetService", "No", 1526]],
  ["tables/penguins.csv", 344, 8, ["sex", null, 11], ["body_mass_g", null, 2]],
  ["tables/penguins_raw.csv", 344, 17, ["Comments", null, 290]],
  ["tables/us_employment.csv", 120, 24],
  ["tables/recent_grads.csv", 173, 21, ["Total", null, 1]],
  ["tables/us_births_2000_2014.csv", 5479, 5],
  ["tables/nyc_weather.csv", 26_115, 15, ["wind_gust", null, 20_778], ["visib", 10, 21_847]],
  ["tables/co2_mm_mlo.csv", 820, 7, ["Trend", -1, 195], ["column_7", -0.99, 194]],
  ["tables/country_codes.csv", 249, 56, ["ISO3166-1-Alpha-2", "NA", 1], ["DS", "NA", 1], ["Continent", "NA", 41]],
  ["tables/zipcodes.csv", 42_049, 6, ["zip_code", "00501", 1]],
  ["tables/airports.csv", 3376, 7, ["iata", "0E0", 1], ["city", null, 12], ["state", null, 12]],
  ["tables/flights_airport.csv", 5366, 3],
  ["tables/unemployment_across_industries.json", 1708, 6, ["date", "2000-01-01T08:00:00Z", 14]],
  ["chinook/Album.csv", 347, 3],
  ["chinook/Artist.csv", 275, 2],
  ["chinook/Customer.csv", 59, 13],
  ["chinook/Employee.csv", 8, 15],
  ["chinook/Genre.csv", 25, 2],
  ["chinook/Invoice.csv", 412, 9],
  ["chinook/InvoiceLine.csv", 2240, 5, ["Quantity", 1, 2240]],
  ["chinook/MediaType.csv", 5, 2],
  ["chinook/Playlist.csv", 18, 2],
  ["chinook/PlaylistTrack.csv", 8715, 2],
  ["chinook/Track.csv", 3503, 9, ["Composer", null, 977]],
];

describeWithSharedData("real files", () => {
  test.each(TABLES)(
    "%s has %d rows, %d columns and its known counts",
    async (path, rowCount, columnCount, ...counts) => {
      const { names, values, notes } = await (path.endsWith(".json") ? json : csv)(bytesOf(path));
      expect([values[0].length, names.length]).toEqual([rowCount, columnCount]);
      for (const [name, value, count] of counts) {
        expect(values[names.indexOf(name)].filter((cell) => cell === value)).toHaveLength(count);
      }
      expect(notes.malformedRows?.long).toBe(path.includes("co2") ? 820 : undefined);
    },
  );

  test("all 11 sound cases of csv-spectrum give their expected values", async () => {
    // The expected values of the twelfth are wrong upstream.
    const cases = readdirSync(sharedPath("formats/csv-spectrum/json")).filter((name) => !name.startsWith("location"));
    expect(cases).toHaveLength(11);
    for (const name of cases) {
      const bytes = bytesOf(`formats/csv-spectrum/csvs/${name.replace(/json$/, "csv")}`);
      const { names, values } = await csv(bytes, {}, { asText: true });
      const rows = values[0].map((_, row) =>
        Object.fromEntries(names.map((key, column) => [key, values[column][row] ?? ""])),
      );
      expect(rows, name).toEqual(JSON.parse(bytesOf(`formats/csv-spectrum/json/${name}`)));
    }
  });
});
