// The single-table facts of the shared data's README that map to a kind. Model-labelled, and fixed before any
// detector was tuned. Left out: what a card states (counts, quantiles, small missing shares), how a file is read,
// foreign keys, and calendar parts that follow from a date, which a report must not restate.
import { about, exactly } from "../pattern.js";
import { type Fact, type FactsByTable, fact } from "./fact.js";

const key = (...columns: string[]): Fact => fact(`key (${columns.join(", ")})`, exactly("key", columns));

/** Several columns that are each a key may be one finding. */
const oneOfTheKeys = (column: string): Fact => fact(`key ${column}`, about("key", [column]));

const fixes = (determinants: string[], dependent: string): Fact =>
  fact(`${determinants.join(", ")} fixes ${dependent}`, about("dependency|recoding", [...determinants, dependent]));

const sum = (total: string, ...terms: string[]): Fact =>
  fact(`${total} = ${terms.join(" + ")}`, exactly("identity", [...terms, total]));

const mostlyMissing = (column: string, count: number): Fact =>
  fact(`${column} is missing in ${count} rows`, about("missing|missing-when|missing-together", [column]));

const duplicates = (count: number): Fact => fact(`${count} duplicate rows`, about("duplicate-rows", [], count));

const questionMarks = (field: number, name: string, count: number): Fact =>
  fact(`? stands for missing in ${name}, ${count} times`, about("sentinel", [field], "?", count));

const leaks = (column: string, target: string): Fact => ({
  ...fact(`${column} leaks ${target}`, about("leakage", [column, target])),
  target,
});

const NEVER_TOGETHER = "hotspot|rule|dependency|association";
const ADD_ONS = ["OnlineSecurity", "OnlineBackup", "DeviceProtection", "TechSupport", "StreamingTV", "StreamingMovies"];
const BODY_MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"];
const SERVICE_SECTORS = [
  "trade_transportation_utilties",
  "information",
  "financial_activities",
  "professional_and_business_services",
  "education_and_health_services",
  "leisure_and_hospitality",
  "other_services",
];

/** Four sums tie these totals together and any three imply the fourth, so each is stated by any sum that holds it. */
const TOTALS = [
  "nonfarm",
  "private",
  "government",
  "goods_producing",
  "service_providing",
  "private_service_providing",
];
const tiedTotal = (total: string): Fact =>
  fact(`${total} is tied to the other totals by a sum`, {
    ...about("identity", [total]),
    only: TOTALS,
  });

export const KNOWN_FACTS: FactsByTable = {
  "tables/bike_hour.csv": [
    sum("cnt", "casual", "registered"),
    leaks("casual", "cnt"),
    leaks("registered", "cnt"),
    oneOfTheKeys("instant"),
    fact("key (dteday, hr)", { ...about("key", ["dteday", "hr"]), only: ["instant"] }),
    fixes(["dteday"], "season"),
    fixes(["dteday"], "holiday"),
    fixes(["weekday", "holiday"], "workingday"),
    fact("165 hours are absent", about("gap", ["dteday"], 165)),
    fact("hum is 0 in 22 rows of one day", about("sentinel", ["hum"], 22), about("spike", ["hum"], "2011-03-10")),
    fact("temp and atemp move together", about("association", ["temp", "atemp"])),
  ],
  "tables/adult_train.csv": [
    fact("education and education-num are one variable", exactly("recoding", [4, 5])),
    questionMarks(2, "workclass", 1836),
    questionMarks(7, "occupation", 1843),
    questionMarks(14, "native-country", 583),
    fact("a ? workclass always has a ? occupation", about("missing-together|missing-when|rule", [2, 7])),
    fact("capital-gain is 99999 in 159 rows", about("sentinel|pile-up", [11], 99999, 159)),
    fact("age piles up at 90", about("pile-up", [1], 90, 43)),
    duplicates(24),
    fact("Husband is male and Wife female in all but 3 rows", about("rule|hotspot|dependency", [8, 10])),
  ],
  "tables/adult_test.csv": [
    questionMarks(2, "workclass", 963),
    questionMarks(7, "occupation", 966),
    questionMarks(14, "native-country", 274),
    duplicates(5),
  ],
  "tables/telco_churn.csv": [
    key("customerID"),
    fact(
      "11 cells of TotalCharges are blank",
      about("stray-values|sentinel|missing|missing-when", ["TotalCharges"], 11),
    ),
    fact("they are the rows with tenure 0", about("missing-when|rule", ["tenure", "TotalCharges"])),
    fact(
      "InternetService is No exactly when the add-ons say so",
      about("rule|dependency|hotspot|missing-when|association", ["InternetService", ...ADD_ONS]),
      ...ADD_ONS.map((addOn) => about("rule|dependency|hotspot|missing-when", ["InternetService", addOn])),
    ),
    fixes(["MultipleLines"], "PhoneService"),
  ],
  "tables/penguins.csv": [
    fact("the four measurements are missing in the same 2 rows", about("missing-together", BODY_MEASURES)),
    fact("Chinstrap lives only on Dream, Gentoo only on Biscoe", about(NEVER_TOGETHER, ["species", "island"])),
    fact("flipper length and mass move together", about("association", ["flipper_length_mm", "body_mass_g"])),
    fact("bill length and depth reverse within species", exactly("simpson", [...BODY_MEASURES.slice(0, 2), "species"])),
  ],
  "tables/penguins_raw.csv": [
    fact("Region is constant", about("constant", ["Region"])),
    fact("Stage is constant", about("constant", ["Stage"])),
    key("studyName", "Individual ID"),
    key("Species", "Sample Number"),
    fixes(["Date Egg"], "studyName"),
    mostlyMissing("Comments", 290),
  ],
  "tables/us_employment.csv": [
    tiedTotal("nonfarm"),
    tiedTotal("private"),
    tiedTotal("service_providing"),
    sum("goods_producing", "mining_and_logging", "construction", "manufacturing"),
    sum("manufacturing", "durable_goods", "nondurable_goods"),
    sum("private_service_providing", ...SERVICE_SECTORS),
    sum(
      "trade_transportation_utilties",
      "wholesale_trade",
      "retail_trade",
      "transportation_and_warehousing",
      "utilities",
    ),
    fact("nonfarm_change is the row-to-row difference", exactly("identity", ["nonfarm", "nonfarm_change"])),
    key("month"),
  ],
  "tables/recent_grads.csv": [
    sum("Total", "Men", "Women"),
    fact("ShareWomen = Women / Total", { ...about("identity", ["Women", "ShareWomen"]), only: ["Total", "Men"] }),
    fact("one row lacks all four", about("missing-together", ["Total", "Men", "Women", "ShareWomen"])),
    fact("Unemployment_rate is a share", exactly("identity", ["Unemployed", "Employed", "Unemployment_rate"])),
    fact("P25th <= Median", about("ordering", ["P25th", "Median"])),
    fact("Median <= P75th", about("ordering", ["Median", "P75th"])),
    fact("sorted by Median", about("sorted", ["Median"])),
    oneOfTheKeys("Rank"),
    oneOfTheKeys("Major_code"),
    oneOfTheKeys("Major"),
  ],
  "tables/us_births_2000_2014.csv": [
    key("year", "month", "date_of_month"),
    fact(
      "fewer births at weekends",
      about("cycle", ["births"]),
      about("contrast|association", ["day_of_week", "births"]),
    ),
  ],
  "tables/nyc_weather.csv": [
    key("origin", "time_hour"),
    fact("the local hour is a key but for 3 rows", exactly("key", ["origin", "month", "day", "hour"], 3), {
      ...about("key", ["origin", "year", "month", "day", "hour"], 3),
      only: [],
    }),
    fact("the three airports lack 27, 24 and 24 hours", about("gap", [], 75), about("gap", [], 27, 24)),
    fact("one wind speed of 1048", about("outlier", ["wind_speed"], 1048.36)),
    fact("year is constant", about("constant", ["year"])),
    fact("visib is capped at 10", about("pile-up", ["visib"], 21847)),
    mostlyMissing("wind_gust", 20778),
    mostlyMissing("pressure", 2729),
  ],
  "tables/co2_mm_mlo.csv": [
    fact("every row has one more field than the header", about("malformed-rows", [], 820)),
    fact("-1 stands for missing in field 5", about("sentinel", [5], 195)),
    fact("-9.99 stands for missing in field 6", about("sentinel", [6], -9.99, 196)),
    fact("-0.99 stands for missing in field 7", about("sentinel", [7], -0.99, 194)),
  ],
  "tables/country_codes.csv": [
    oneOfTheKeys("ISO3166-1-Alpha-2"),
    oneOfTheKeys("ISO3166-1-Alpha-3"),
    fact("key ISO3166-1-numeric", about("key", ["ISO3166-1-numeric"]), about("key", ["M49"])),
    fact("M49 duplicates ISO3166-1-numeric", about("recoding|identity", ["M49", "ISO3166-1-numeric"])),
    fact("cells hold only a no-break space", about("sentinel|stray-values", ["MARC"]), about("sentinel", ["WMO"])),
  ],
  "tables/zipcodes.csv": [key("zip_code")],
  "tables/airports.csv": [
    key("iata"),
    fact("city and state are NA in the same 12 rows", about("missing-together|missing-when", ["city", "state"])),
    fact("country is USA in all but 4 rows", about("concentration|constant", ["country"])),
  ],
  "tables/flights_airport.csv": [key("origin", "destination")],
  "tables/flights_3m.parquet": [
    duplicates(191),
    fact("sorted by date", about("sorted", ["date"])),
    fixes(["origin", "destination"], "distance"),
  ],
  "tables/flights_200k.arrow": [fact("sorted by time", about("sorted", ["time"])), duplicates(6073)],
  "tables/unemployment_across_industries.json": [
    fact("a complete panel of 14 series by 122 months", about("panel", ["series"], 14, 122)),
    fact("key (series, date)", exactly("key", ["series", "date"]), exactly("key", ["series", "year", "month"])),
  ],
  "chinook/Album.csv": [oneOfTheKeys("AlbumId")],
  "chinook/Artist.csv": [oneOfTheKeys("ArtistId")],
  "chinook/Customer.csv": [oneOfTheKeys("CustomerId")],
  "chinook/Employee.csv": [oneOfTheKeys("EmployeeId")],
  "chinook/Genre.csv": [oneOfTheKeys("GenreId")],
  "chinook/Invoice.csv": [
    oneOfTheKeys("InvoiceId"),
    fact(
      "CustomerId fixes the billing columns",
      about("dependency|recoding", ["CustomerId", "BillingAddress"]),
      about("dependency", ["CustomerId", "BillingCity"]),
    ),
  ],
  "chinook/InvoiceLine.csv": [
    oneOfTheKeys("InvoiceLineId"),
    fact("Quantity is always 1", about("constant", ["Quantity"])),
    fixes(["TrackId"], "UnitPrice"),
  ],
  "chinook/MediaType.csv": [oneOfTheKeys("MediaTypeId")],
  "chinook/Playlist.csv": [oneOfTheKeys("PlaylistId")],
  "chinook/PlaylistTrack.csv": [key("PlaylistId", "TrackId")],
  "chinook/Track.csv": [oneOfTheKeys("TrackId"), mostlyMissing("Composer", 977)],
};
