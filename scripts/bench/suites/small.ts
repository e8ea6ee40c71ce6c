import { hasRealTables, realPath } from "../../scorecard/tables/real-tables.js";
import { tabsight } from "../contender.js";
import { medianTime, secondsOfCommand, secondsOfNode } from "../process-time.js";
import { type Figure, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

const WARM_GOAL: Figure = { label: "goal", value: 0.02, unit: "seconds" };

/** A variable such as NODE_EXTRA_CA_CERTS slows every start of Node, which flatters the ratio. */
const ENVIRONMENTS: [work: string, env: NodeJS.ProcessEnv][] = [
  ["The command on 344 rows, whole process", process.env],
  ["The same, with no environment variables", {}],
];

export const smallTables: Suite = {
  name: "small",
  title: "Small tables",
  async *run(bench) {
    const calls = bench.callsForShortWork;
    const small = hasRealTables ? realPath("tables/penguins.csv") : await tableFile(orders(344));
    for (const [work, env] of ENVIRONMENTS) {
      const [command, bare]: number[][] = [[], []];
      // In turns, so that both meet the same noise.
      for (let call = 0; call < calls; call++) {
        command.push(secondsOfCommand([small], env));
        bare.push(secondsOfNode(["-e", "0"], env));
      }
      yield within(work, medianTime("tabsight", command), medianTime("node -e 0", bare), 3);
    }

    const job = { path: await tableFile(orders(1000)) };
    yield within("A warm call on 1,000 by 20", await bench.time(tabsight, job, calls), WARM_GOAL, 1);
    yield within(`The same, over ${10 * calls} calls`, await bench.time(tabsight, job, 10 * calls), WARM_GOAL);
  },
};
