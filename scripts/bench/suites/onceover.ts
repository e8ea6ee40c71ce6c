import { mean } from "d3-array";
import { hasRealTables, realPath } from "../../scorecard/tables/real-tables.js";
import { race } from "../bench.js";
import { onceover, tabsight } from "../contender.js";
import { type Figure, faster, type Result, type Suite } from "../suite.js";
import { orders } from "../tables/orders.js";
import { floats, readings, uniqueText } from "../tables/shapes.js";
import { tableFile } from "../tables/table-file.js";

const GOAL_ON_EACH = 2;
const GOAL_ON_AVERAGE = 4;

const geometricMean = (figures: Figure[]): Figure => ({
  ...figures[0],
  value: Math.exp(mean(figures, ({ value }) => Math.log(value)) as number),
});

export const againstOnceover: Suite = {
  name: "onceover",
  title: "Against onceover",
  async *run(bench) {
    const mixed = await tableFile(orders(bench.rows(1e6)));
    const real = hasRealTables ? ["flights_3m.parquet", "bike_hour.csv"] : [];
    const works: [work: string, path: string, budget?: "quick"][] = [
      ["Mixed 1M by 20 CSV, quick", mixed, "quick"],
      ["Mixed 1M by 20 CSV", mixed],
      ["200,000 by 200 floats, Arrow", await tableFile(floats(bench.rows(200_000), 200), "arrow")],
      ["1M rows of mostly unique text, CSV", await tableFile(uniqueText(bench.rows(1e6)))],
      ["100 by 5,000 floats, CSV", await tableFile(readings(100, bench.rows(5000)))],
      ...real.map((name): [string, string] => [name, realPath(`tables/${name}`)]),
    ];
    const results: Result[] = [];
    for (const [work, path, budget = "standard" as const] of works) {
      const ours = await bench.time(tabsight, { path, options: { budget } });
      // Polars fails on the month-first dates of the real CSV, so it is spared parsing them.
      const theirs = await bench.time(onceover, { path, budget, dates: !real.includes(work) });
      const result = race(work, ours, theirs, GOAL_ON_EACH);
      results.push(result);
      yield result;
    }
    const [ours, theirs] = [results.map(({ ours }) => ours), results.map(({ against }) => against)].map(geometricMean);
    yield faster("Geometric mean", ours, theirs, GOAL_ON_AVERAGE);
  },
};
