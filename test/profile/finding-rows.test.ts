import { expect, test } from "vitest";
import { findingRows, openTable, profile } from "../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { examplePath } from "../support/tables.js";

const findingOf = async (kind, options) =>
  (await profile(examplePath, options)).findings.find((finding) => finding.kind === kind);

test("the rows that break a rule come with their lines and cells", async () => {
  const identity = await findingOf("identity");
  const { count, rows } = await findingRows(examplePath, identity, { breaking: true });
  expect([count, rows.map(({ row, line }) => [row, line])]).toEqual([
    2,
    [
      [211, 213],
      [540, 542],
    ],
  ]);
  expect(rows.map(({ cells }) => cells.sold + cells.left_over - cells.baked)).toEqual([40, 25]);
  const behind = await findingRows(examplePath, identity, { offset: 210, limit: 2 });
  expect([behind.count, behind.rows.map(({ row }) => row)]).toEqual([identity.evidence.rows - 2, [210, 212]]);
});

test("the rows behind a placeholder are those that hold it", async () => {
  const sentinel = await findingOf("sentinel");
  const { count, rows } = await findingRows(examplePath, JSON.parse(JSON.stringify(sentinel)));
  expect(count).toBe(sentinel.evidence.count);
  expect(new Set(rows.map(({ cells }) => cells.temperature))).toEqual(new Set([-999]));
});

test("a redacted finding is refused, since its value is gone", async () => {
  await expect(findingRows(examplePath, await findingOf("sentinel", { redact: true }))).rejects.toMatchObject({
    code: "INVALID_REPORT",
  });
});

describeWithSharedData("every finding of a real table", () => {
  const tables = [
    ["penguins.csv", "species"],
    ["nyc_weather.csv"],
    ["adult_test.csv"],
    ["telco_churn.csv", "Churn"],
    ["co2_mm_mlo.csv"],
  ];
  test.each(tables)("in %s opens onto rows that include its examples", async (file, target) => {
    const table = await openTable(sharedPath(`tables/${file}`));
    for (const finding of (await profile(table, { target })).findings) {
      const [behind, breaking] = await Promise.all(
        [false, true].map((breaking) => findingRows(table, finding, { breaking, target, limit: 500 })),
      );
      const listed = [...behind.rows, ...breaking.rows].map(({ row }) => row);
      const last = Math.min(...[behind, breaking].map(({ count, rows }) => (count > 500 ? rows.at(-1).row : Infinity)));
      expect(listed, finding.claim).toEqual(
        expect.arrayContaining(finding.evidence.exampleRows.filter((row) => row <= last)),
      );
    }
  });
});
