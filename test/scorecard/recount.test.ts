import { beforeAll, expect, test } from "vitest";
import { FAMILIES } from "../../scripts/scorecard/families/families.js";
import { generate } from "../../scripts/scorecard/families/generate.js";
import { recount } from "../../scripts/scorecard/recount/recount.js";
import { csvOf } from "../../scripts/scorecard/tables/table.js";
import { profile } from "../../ts/index.js";

/** For each kind, a number in its evidence that its claim rests on. */
const CLAIMED = {
  missing: "count",
  sentinel: "count",
  "stray-values": "count",
  constant: "counts.0",
  concentration: "count",
  "pile-up": "count",
  outlier: "restMax",
  heaping: "count",
  sorted: "sortedRows",
  "spelling-variants": "groups.0.counts.1",
  "mixed-formats": "formats.0.count",
  "personal-data": "count",
  key: "exceptions",
  "duplicate-rows": "count",
  "near-duplicate-rows": "count",
  dependency: "exceptions",
  recoding: "levels",
  identity: "terms.0.weight",
  ordering: "exceptions",
  "missing-together": "count",
  "missing-when": "missingInMatching",
  association: "links.0.strength",
  simpson: "within",
  rule: "cases.0.exceptions",
  hotspot: "count",
  contrast: "inside",
  gap: "absent",
  "cadence-change": "stretches.0.times",
  "partial-period": "periods.0.count",
  panel: "entities",
  trend: "late.mean",
  cycle: "high.mean",
  shift: "after",
  spike: "during",
};

const examples = new Map();

beforeAll(async () => {
  for (const family of FAMILIES.filter(({ plants, conditions }) => plants.length > 0 && !conditions)) {
    const { table } = generate({ ...family, conditions: { noiseColumns: 1 } }, 1000, 1).scene;
    const report = await profile(csvOf(table));
    for (const finding of report.findings.filter(({ basis }) => basis === "exact").toReversed()) {
      examples.set(finding.kind, { finding, table, report });
    }
  }
});

test.each(Object.entries(CLAIMED))("a recount of %s notices a wrong %s", (kind, path) => {
  const { finding, table, report } = examples.get(kind);
  expect(recount(finding, table, report)).toEqual([]);

  const wrong = structuredClone(finding);
  const keys = path.split(".");
  keys.slice(0, -1).reduce((part, key) => part[key], wrong.evidence)[keys.at(-1)] += 1;
  expect(recount(wrong, table, report)).not.toEqual([]);
});

test("a kind that has no recount is not passed", () => {
  const { finding, table, report } = examples.get("missing");
  expect(recount({ ...finding, kind: "of-ones-own" }, table, report)).toBeUndefined();
});

test.each([
  ["totals-row", { totals: [1] }],
  ["wrong-type", { examples: ["$4.25"] }],
])("a recount of %s notices other evidence", async (kind, wrong) => {
  const table = [
    { name: "item", cells: ["tea", "jam", "rye", "oil", "Total"] },
    { name: "sold", cells: [120, 45, 310, 18, 493] },
    { name: "price", cells: ["$4.25", "$3.10", "$12.00", "$9.90", null] },
  ];
  const report = await profile(csvOf(table));
  const finding = report.findings.find((found) => found.kind === kind);
  expect(recount(finding, table, report)).toEqual([]);
  expect(recount({ ...finding, evidence: { ...finding.evidence, ...wrong } }, table, report)).not.toEqual([]);
});
