import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { median } from "d3-array";
import { root } from "../../build/root.js";
import { hasRealTables, realPath } from "../../scorecard/tables/real-tables.js";
import { tabsight } from "../contender.js";
import { type Figure, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

function secondsOfProcess(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return (performance.now() - start) / 1000;
}

const medianOf = (label: string, seconds: number[]): Figure => ({
  label,
  value: median(seconds) as number,
  unit: "seconds",
});

export const smallTables: Suite = {
  name: "small",
  title: "Small tables",
  async *run(bench) {
    const calls = bench.callsForShortWork;
    const small = hasRealTables ? realPath("tables/penguins.csv") : await tableFile(orders(344));
    const [command, bare]: number[][] = [[], []];
    // In turns, so that both meet the same noise.
    for (let call = 0; call < calls; call++) {
      command.push(secondsOfProcess([join(root, "dist/node/cli.cjs"), small]));
      bare.push(secondsOfProcess(["-e", "0"]));
    }
    yield within(
      "The command on 344 rows, whole process",
      medianOf("tabsight", command),
      medianOf("node -e 0", bare),
      3,
    );

    const warm = await bench.time(tabsight, { path: await tableFile(orders(1000)) }, calls);
    yield within("A warm call on 1,000 by 20", warm, { label: "goal", value: 0.02, unit: "seconds" }, 1);
  },
};
