// What a report must not say about the real tables. Model-labelled, and fixed before any detector was tuned.
import { about, among, exactly } from "../pattern.js";
import { type Fact, type FactsByTable, fact } from "./fact.js";

const keyAmong = (columns: string[]): Fact =>
  fact("a measure that is unique by chance is a key", ...columns.map((column) => about("key", [column])));

const HAS_A_GAP = fact("periods are absent", about("gap", []));

const restatesCalendar = (columns: string[]): Fact =>
  fact("the calendar, restated", among("dependency|association|predictable|rule|hotspot|contrast", columns));

const EMPLOYMENT_MEASURES = [
  "nonfarm",
  "private",
  "goods_producing",
  "service_providing",
  "private_service_providing",
  "construction",
  "manufacturing",
  "durable_goods",
  "nondurable_goods",
  "trade_transportation_utilties",
  "wholesale_trade",
  "retail_trade",
  "transportation_and_warehousing",
  "financial_activities",
  "professional_and_business_services",
  "education_and_health_services",
  "leisure_and_hospitality",
  "government",
];

const GRADUATE_COUNTS = [
  "Total",
  "Men",
  "Women",
  "Employed",
  "Full_time",
  "Part_time",
  "Full_time_year_round",
  "Unemployed",
  "College_jobs",
  "Non_college_jobs",
  "Low_wage_jobs",
];

export const NEGATIVE_CONTROLS: FactsByTable = {
  "tables/bike_hour.csv": [restatesCalendar(["instant", "dteday", "yr", "mnth", "weekday"])],
  "tables/telco_churn.csv": [
    fact("TotalCharges = tenure x MonthlyCharges", about("identity", ["tenure", "MonthlyCharges", "TotalCharges"])),
  ],
  "tables/penguins_raw.csv": [fact("Individual ID alone is a key", exactly("key", ["Individual ID"]))],
  "tables/us_employment.csv": [keyAmong(EMPLOYMENT_MEASURES), HAS_A_GAP],
  "tables/recent_grads.csv": [
    keyAmong(GRADUATE_COUNTS),
    fact("Employed = Full_time + Part_time", exactly("identity", ["Employed", "Full_time", "Part_time"])),
  ],
  "tables/us_births_2000_2014.csv": [HAS_A_GAP, restatesCalendar(["year", "month", "date_of_month", "day_of_week"])],
  "tables/co2_mm_mlo.csv": [HAS_A_GAP, fact("Average has a sentinel", about("sentinel", [3]))],
  "tables/country_codes.csv": [
    fact(
      "NA stands for missing",
      ...["ISO3166-1-Alpha-2", "DS", "Continent"].map((column) => about("sentinel", [column], "NA")),
      about("missing", ["Continent"]),
    ),
  ],
  "tables/zipcodes.csv": [
    fact("county fixes state", exactly("dependency", ["county", "state"])),
    fact("city fixes state", exactly("dependency", ["city", "state"])),
  ],
  "tables/unemployment_across_industries.json": [
    HAS_A_GAP,
    fact("the step changed", about("cadence-change", [])),
    restatesCalendar(["year", "month", "date"]),
  ],
};
