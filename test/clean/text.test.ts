import { Dictionary, Int32, Table, Utf8, vectorFromArray } from "apache-arrow";
import { describe, expect, it } from "vitest";
import { snakeCase } from "../../ts/clean/names/snake-case.js";
import { csv, range } from "../support/tables.js";
import { cleaned, cleanedColumn } from "./cleaned.js";

describe("names", () => {
  it.each([
    ["CustomerID", "customer_id"],
    ["HTTPResponseCode", "http_response_code"],
    ["Salary($)", "salary"],
    ["Café Größe", "café_größe"],
    ["userIDs", "user_ids"],
    ["Q1Sales 3D", "q1_sales_3d"],
    ["İl Adı", "i̇l_adı"],
    ["売上 金額", "売上_金額"],
    ["__proto__", "proto"],
  ])("%s becomes %s, and then stays", (name, expected) => {
    expect([snakeCase(name), snakeCase(expected)]).toEqual([expected, expected]);
  });

  it("never lets a generated name take a real one", async () => {
    const { rows } = await cleaned({ "a b": [1], a_b: [2], a_b_2: [3], "%": [4], column_4: [5] });
    expect(rows).toEqual([{ a_b_3: 1, a_b: 2, a_b_2: 3, column_4_2: 4, column_4: 5 }]);
  });

  it("records the file's own name for one that was empty or repeated", async () => {
    const { audit } = await cleaned(csv("a,,a", "1,2,3"), { renameColumns: false, cast: false });
    expect(audit.actions).toMatchObject([
      { from: "", to: "column_2" },
      { from: "a", to: "a_2" },
    ]);
  });

  it("takes either name in options, and suggests the nearest to a wrong one", async () => {
    const table = { "Zip Code": [" 1 "], "Full Name": [" a "] };
    expect((await cleaned(table, { preserve: ["Zip Code", "full_name"] })).rows).toEqual([
      { zip_code: " 1 ", full_name: " a " },
    ]);
    await expect(cleaned(table, { preserve: ["zip_cod"] })).rejects.toThrow(/`preserve`. Did you mean "zip_code"/);
    await expect(cleaned(table, { dropDuplicate: true })).rejects.toThrow(/Did you mean "dropDuplicates"/);
  });
});

describe("trimming and case", () => {
  it("takes off every kind of white space, and none from inside", async () => {
    const { values, action } = await cleanedColumn(["\u00a0x\u00a0", "\u3000a  b\t", "\ufeffé\u200b", "à", "x"]);
    expect(values).toEqual(["x", "a  b", "é", "à", "x"]);
    expect(action("trim").count).toBe(3);
    expect(action("trim").examples[0]).toEqual({ row: 0, before: "\u00a0x\u00a0", after: "x" });
  });

  it("changes case after missing values have gone", async () => {
    const { values, action } = await cleanedColumn(["Größe", "n/a", "AB"], { stringCase: "upper" });
    expect(values).toEqual(["GRÖSSE", null, "AB"]);
    expect(action("stringCase").count).toBe(1);
  });

  it("changes nothing with every step off", async () => {
    const steps = ["renameColumns", "trim", "missingValues", "dropEmptyRows", "dropEmptyColumns", "cast"];
    const { rows, audit } = await cleaned(
      csv("A,B", "1 ,", ",", "NA,"),
      Object.fromEntries(steps.map((step) => [step, false])),
    );
    expect(rows.map(({ A }) => A)).toEqual(["1 ", null, "NA"]);
    expect(audit.actions).toEqual([]);
  });
});

describe("missing values", () => {
  const SPELLINGS = [
    "",
    " ",
    "-",
    "--",
    "—",
    "?",
    "NA",
    "na",
    "N/A",
    "n.a.",
    "NaN",
    "NULL",
    "Null",
    "None",
    "nil",
  ].concat(["MISSING", "\\N", "(blank)", "(Empty)", "#DIV/0!", "#REF!", "#N/A"]);

  it.each(SPELLINGS)("makes %j null among numbers", async (spelling) => {
    expect((await cleanedColumn(["1", spelling, "3"])).values).toEqual([1, null, 3]);
  });

  it("matches only the whole cell, and keeps unknown", async () => {
    const values = ["unknown", "nancy", "n/a yet", "a-"];
    expect((await cleanedColumn(values)).values).toEqual(values);
  });

  it("cleans a dictionary, and records every row that it made null", async () => {
    const x = vectorFromArray([" N/A ", "pear", "?", " N/A "], new Dictionary(new Utf8(), new Int32()));
    const { columns, audit } = await cleaned(new Table({ id: vectorFromArray([1, 2, 3, 4]), x }));
    expect(columns.x).toEqual([null, "pear", null, null]);
    expect(audit.actions[1].originals).toEqual([
      { value: "N/A", rows: [0, 3] },
      { value: "?", rows: [2] },
    ]);
  });

  it.each([
    ["Null", ["Ames", "Okoye"]],
    ["None", ["Mild", "Severe"]],
    ["none", ["mild", "severe"]],
    ["None", ["Norm", ">7", ">8"]],
    ["NA", ["DE", "FR", "ZA"]],
    ["na", ["de", "fr", "za"]],
    ["Na", ["Cl", "Fe", "K"]],
    ["NAN", ["SYD", "AKL"]],
    ["-", ["+", "++"]],
  ])("keeps %j beside %j, and says so", async (label, others) => {
    const { values, audit } = await cleanedColumn([...others, label, "N/A"]);
    expect(values).toEqual([...others, label, null]);
    expect(audit.actions.at(-1)).toMatchObject({ count: 0, reason: "label", value: label, cells: 1 });
  });

  it.each([
    ["NULL", ["Ames", "Okoye"]],
    ["None", ["Yes", "No"]],
    ["None", ["Jan 5 2024", "Feb 6 2024"]],
    ["None", range(40, (row) => `Town ${row}`)],
    ["NA", ["Adelie", "Gentoo"]],
    ["NA", ["M", "F"]],
    ["NA", ["TRUE", "FALSE"]],
  ])("does not keep %j beside %j", async (spelling, others) => {
    expect((await cleanedColumn([...others, spelling])).values.at(-1)).toBeNull();
  });

  it("leaves -999 with a warning, until it is named", async () => {
    const values = range(60, (row) => (row % 10 === 0 ? -999 : 20 + row));
    const left = await cleanedColumn(values);
    expect(left.values).toEqual(values);
    expect(left.audit.warnings).toMatchObject([{ kind: "placeholder", column: "x", value: -999, count: 6 }]);
    for (const source of [values, values.map((value) => value.toFixed(1))]) {
      const named = await cleanedColumn(source, { missingValues: { x: [-999] } });
      expect(named.values).toEqual(values.map((value) => (value === -999 ? null : value)));
      expect(named.action("missingValues").originals[0].rows).toEqual([0, 10, 20, 30, 40, 50]);
    }
  });

  it("still takes the usual spellings among numbers, unless the list is empty", async () => {
    expect((await cleanedColumn(["1", "-999", "N/A"], { missingValues: [-999] })).values).toEqual([1, null, null]);
    expect((await cleanedColumn(["1", "N/A"], { missingValues: [] })).values).toEqual(["1", "N/A"]);
  });

  it.each([{ missingValues: { a: ["tbd"] } }, { read: { missing: { a: ["tbd"] } } }])(
    "puts a column's own spellings in place of the usual ones: %j",
    async (options) => {
      const { columns } = await cleaned(csv("id,a,b", "1,TBD,TBD", "2,n/a,n/a", "3,x,x"), options);
      expect(columns).toMatchObject({ a: [null, "n/a", "x"], b: ["TBD", null, "x"] });
    },
  );
});
