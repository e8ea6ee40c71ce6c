import { expect, test } from "vitest";
import { STRUCTURE_DETECTORS } from "../../../ts/detect/structure/detectors.js";
import { impliedLinks } from "../../../ts/detect/structure/implied-links.js";
import { profile } from "../../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../../support/shared-data.js";
import { range } from "../../support/tables.js";
import { draws } from "./draws.js";

const detectors = STRUCTURE_DETECTORS.map(({ id }) => id);
const findingsOf = async (source) => (await profile(source, { detectors, workers: 0 })).findings;

test.each([
  ["no rows", { a: new Int32Array(0), b: new Float64Array(0) }],
  ["one row", { a: [1], b: [2], c: [3], d: ["x"] }],
  ["nothing but missing cells", { a: range(50, () => null), b: range(50, () => null) }],
  ["nothing but constants", { a: range(50, () => 1), b: range(50, () => 2), c: range(50, () => "x") }],
  [
    "infinities and huge numbers",
    { a: range(50, (row) => [Infinity, -Infinity, 1e308, -1e308, 5e-324][row % 5]), b: draws(50).amounts() },
  ],
])("a table of %s has no structure", async (_, table) => {
  expect(await findingsOf(table)).toEqual([]);
});

test.each([12, 40, 300, 3000])("independent columns of %i rows are never linked", async (rowCount) => {
  for (let seed = 1; seed <= 6; seed++) {
    const { amounts, whole, labels, blanked } = draws(rowCount, seed);
    const columns = [2, 3, 8, 40, 400].flatMap((size) => [
      whole(0, size),
      labels("x", size),
      blanked(amounts(size, 1), 1 / size),
    ]);
    const findings = await findingsOf(Object.fromEntries(columns.entries()));
    expect(findings.filter((finding) => finding.columns.length > 1 && !finding.evidence.each)).toEqual([]);
  }
});

test("implied links cover copies, parts of a sum and chains, and nothing else", async () => {
  const { amounts, whole, column } = draws(500);
  const [a, b, town] = [amounts(), amounts(), whole(0, 39)];
  const table = {
    a,
    b,
    total: column((row) => a[row] + b[row]),
    cents: a.map((value) => 100 * value),
    town,
    name: town.map((at) => `t${at}`),
    region: town.map((at) => `r${at % 4}`),
  };
  const answers = [];
  async function run(context) {
    const links = await context.once(impliedLinks);
    const [a, b, total, cents, town, name, region] = context.frame.columns;
    answers.push(
      links.representative(cents) === links.representative(a) && links.representative(town) === name,
      links.explainsPair(total, cents) && links.explainsPair(region, town) && links.explains(b, [cents, total]),
      links.explainsPair(a, b) || links.explains(total, [a]) || links.explains(town, [region]),
    );
    return { findings: [] };
  }
  await profile(table, {
    workers: 0,
    detectors: [{ id: "probe", summary: "", budget: "quick", run, claim: () => "" }],
  });
  expect(answers).toEqual([true, true, false]);
});

describeWithSharedData("real tables", () => {
  const claimsOf = async (path) => (await findingsOf(sharedPath(path))).map(({ claim }) => claim);

  test.each([
    [
      "tables/bike_hour.csv",
      [
        "cnt = casual + registered in all 17,379 rows.",
        "dteday and hr together identify",
        "holiday and weekday together fix workingday",
      ],
    ],
    ["tables/adult_train.csv", ["24 of 32,561 rows", "their 16 values match", "in the same 1,836 rows"]],
    ["tables/telco_churn.csv", ["exactly where tenure is 0 (11 rows)", "MultipleLines fixes PhoneService"]],
    [
      "tables/recent_grads.csv",
      ["ShareWomen = Women / Total", "= Unemployed / (Employed + Unemployed)", "P25th ≤ Median ≤ P75th"],
    ],
    ["tables/nyc_weather.csv", ["origin and time_hour together identify", "except that 3 of 26,115 rows repeat"]],
    ["chinook/InvoiceLine.csv", ["TrackId fixes UnitPrice"]],
  ])("the known facts of %s are stated, and no row is taken for a re-entry", async (path, facts) => {
    const text = (await claimsOf(path)).join("\n");
    for (const fact of facts) expect(text).toContain(fact);
    expect(text).not.toContain("except for");
  });

  test("the overlapping sums of the employment table are a basis of its sparsest ones", async () => {
    const identities = (await findingsOf(sharedPath("tables/us_employment.csv"))).filter(
      ({ kind }) => kind === "identity",
    );
    expect(identities.map(({ columns }) => columns.length - 1).sort()).toEqual([1, 2, 2, 2, 2, 3, 4, 7]);
    expect(identities.filter(({ evidence }) => evidence.formula.includes(" - "))).toHaveLength(1);
  });
});
