import { expect, test } from "vitest";
import { halvesOf } from "../../scripts/drift/halves.js";
import { Random } from "../../scripts/scorecard/tables/random.js";
import { openTable } from "../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { changesOf, claimsOf } from "./changes.js";

const path = (name) => sharedPath(`tables/${name}.csv`);

describeWithSharedData("real tables", () => {
  test("the adult test set differs from its training set only in the labels that gained a full stop", async () => {
    expect(claimsOf(await changesOf(path("adult_train"), path("adult_test")))).toEqual([
      expect.stringMatching(/^2 labels of column_15 gained a trailing full stop, in all 16,281 rows/),
    ]);
  });

  test("every column of the tidied penguins is traced to its raw one", async () => {
    const findings = await changesOf(path("penguins_raw"), path("penguins"));
    const { renames } = findings.find(({ kind }) => kind === "columns-renamed").evidence;
    expect(renames).toHaveLength(7);
    expect(renames).toContainEqual({ from: "Culmen Depth (mm)", to: "bill_depth_mm", support: "values" });
  });

  test.each(["penguins_raw", "airports"])("random halves of %s differ once in 20 at most", async (name) => {
    const table = await openTable(path(name), { workers: 0 });
    let loud = 0;
    for (let seed = 0; seed < 20; seed++) {
      const findings = await changesOf(...(await halvesOf(table, new Random(`${seed}`))));
      loud += Number(findings.length > 0);
    }
    expect(loud).toBeLessThanOrEqual(1);
  });
});
