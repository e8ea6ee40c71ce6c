import { hasRealTables, realPath } from "../../scorecard/tables/real-tables.js";
import { tabsight } from "../contender.js";
import { medianTime, secondsOfCommand, secondsOfNode } from "../process-time.js";
import { type Figure, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

const WARM_GOAL: Figure = { label: "goal", value: 0.02, unit: "seconds" };

export const smallTables: Suite = {
  name: "small",
  title: "Small tables",
  async *run(bench) {
    const calls = bench.callsForShortWork;
    const small = hasRealTables ? realPath("tables/penguins.csv") : await tableFile(orders(344));
    const [command, bare]: number[][] = [[], []];
    // In turns, so that both meet the same noise.
    for (let call = 0; call < calls; call++) {
      command.push(secondsOfCommand([small]));
      bare.push(secondsOfNode(["-e", "0"]));
    }
    const work = "The command on 344 rows, whole process";
    yield within(work, medianTime("tabsight", command), medianTime("node -e 0", bare), 3);

    const job = { path: await tableFile(orders(1000)) };
    yield within("A warm call on 1,000 by 20", await bench.time(tabsight, job, calls), WARM_GOAL, 1);
    yield within(`The same, over ${10 * calls} calls`, await bench.time(tabsight, job, 10 * calls), WARM_GOAL);
  },
};
