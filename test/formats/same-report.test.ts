import { expect, test } from "vitest";
import { openTable, profile } from "../../ts/index.js";
import { orders } from "../support/tables.js";

// Coverage says whether rows could be malformed, which depends on the format.
const withoutSource = ({ source, coverage, ...report }) => report;

test.each(["toArrow", "toArrowFile", "toParquet", "toCsv"])(
  "a table gives the same report after %s",
  async (method) => {
    const table = await openTable(orders(500), { workers: 0 });
    const reports = [await profile(await table[method](), { workers: 0 }), await profile(table, { workers: 0 })];
    table.close();
    expect(withoutSource(reports[0])).toEqual(withoutSource(reports[1]));
  },
);
