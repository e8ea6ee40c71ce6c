import { describe, expect, it } from "vitest";
import { csv } from "../support/tables.js";
import { cleaned } from "./cleaned.js";

describe("empty rows and columns", () => {
  it("are dropped, and later steps still name the input's rows", async () => {
    const { rows, audit } = await cleaned(csv("a,b,c", ",n/a,", " , ,", "1,,x", "?,-,y"), { impute: "auto" });
    expect(rows).toEqual([
      { a: 1, c: "x" },
      { a: 1, c: "y" },
    ]);
    expect(audit).toMatchObject({ duplicatesDetected: 0, before: { rowCount: 4 }, after: { rowCount: 2, missing: 0 } });
    const actionOf = (name) => audit.actions.find(({ step }) => step === name);
    expect(actionOf("dropEmptyColumns").column).toBe("b");
    expect(actionOf("dropEmptyRows").rows).toEqual([0, 1]);
    expect(actionOf("impute").examples).toEqual([{ row: 3, before: null, after: 1 }]);
  });

  it("count NaN as missing", async () => {
    expect((await cleaned({ a: Float64Array.of(1, NaN), b: ["x", null] })).rows).toEqual([{ a: 1, b: "x" }]);
  });

  it("leave a preserved column, and the columns of a table with no rows", async () => {
    expect((await cleaned(csv("a,b", "1,"), { preserve: ["b"] })).table.columnNames).toEqual(["a", "b"]);
    expect((await cleaned(csv("a,b"))).table.columnNames).toEqual(["a", "b"]);
  });

  it("may be all that there is", async () => {
    const { audit } = await cleaned({ a: [null, "n/a"], b: [null, null] });
    expect(audit.after).toEqual({ rowCount: 0, columnCount: 0, missing: 0 });
  });
});

describe("duplicates", () => {
  it("are counted after the casts, with null equal to null, and kept", async () => {
    const { rows, audit } = await cleaned(csv("a,b,c", "1.0,,x", "$1,n/a, x"));
    expect(rows).toHaveLength(2);
    expect(audit).toMatchObject({ duplicatesDetected: 1, warnings: [{ kind: "duplicate-ratio", share: 0.5 }] });
  });

  it("are counted before imputation", async () => {
    expect((await cleaned({ a: [1, null], b: [2, 2] }, { impute: "mode" })).audit.duplicatesDetected).toBe(0);
  });

  it.each([
    ["first", ["b", "a"], [2]],
    ["last", ["a", "b"], [0]],
  ])("keep the %s, in input order", async (duplicateKeep, kept, dropped) => {
    const { columns, audit } = await cleaned({ x: ["b", "a", "b"] }, { dropDuplicates: true, duplicateKeep });
    expect([columns.x, audit.actions[0].rows]).toEqual([kept, dropped]);
  });

  it("go by a subset, in which a dropped empty row is the original of none", async () => {
    const table = { key: [null, null, "a", "a", null], n: [null, 1, 2, 3, 4] };
    expect((await cleaned(table, { dropDuplicates: true, duplicateSubset: ["key"] })).columns.n).toEqual([1, 2]);
  });

  it("tell nested values apart", async () => {
    expect((await cleaned({ a: [1, 1, 1], b: [[1], [2], [1]] })).audit.duplicatesDetected).toBe(1);
  });

  it("are an error above the threshold, on request", async () => {
    const [table, options] = [{ x: [1, 1, 2, 3] }, { duplicateRatioAction: "error" }];
    await expect(cleaned(table, options)).rejects.toMatchObject({ code: "DUPLICATE_RATIO" });
    expect((await cleaned(table, { ...options, duplicateThreshold: 0.25 })).audit.warnings).toEqual([]);
  });
});
