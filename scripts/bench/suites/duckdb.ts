import { race } from "../bench.js";
import { duckdb, duckdbWasm, duckdbWasmInPage, tabsight, tabsightInPage } from "../contender.js";
import type { Suite } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

const RACES = [
  { where: "Node", ours: tabsight, theirs: duckdb, goal: 2 },
  { where: "Node", ours: tabsight, theirs: duckdbWasm, goal: 5 },
  { where: "Chromium", ours: tabsightInPage, theirs: duckdbWasmInPage, goal: 5 },
];

export const againstDuckdb: Suite = {
  name: "duckdb",
  title: "Against DuckDB's load and SUMMARIZE",
  async *run(bench) {
    const path = await tableFile(orders(bench.rows(1e6)));
    for (const { where, ours, theirs, goal } of RACES) {
      const timing = await bench.time(ours, { path, options: { budget: "quick" } });
      yield race(`Mixed CSV, quick, in ${where}`, timing, await bench.time(theirs, { path }), goal);
    }
  },
};
