import { parseArgs } from "node:util";
import { bundleForNode } from "../build/bundle-node.js";
import { hasRealTables, NO_REAL_TABLES } from "../scorecard/tables/real-tables.js";
import { runScenario } from "./run-scenario.js";
import { SCENARIOS } from "./scenarios/scenarios.js";

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false }, help: { type: "boolean" } },
});
const scenarios = SCENARIOS.filter(({ name }) => names.length === 0 || names.includes(name));
if (flags.help || scenarios.length < names.length) {
  console.log("npm run stress -- [SCENARIO…] [--quick]\n");
  for (const { name, title } of SCENARIOS) console.log(`  ${name.padEnd(20)}${title}`);
  process.exit(flags.help ? 0 : 2);
}

if (!hasRealTables) console.error(NO_REAL_TABLES);
await bundleForNode();
for (const scenario of scenarios) {
  const faults = await runScenario(scenario, flags.quick);
  console.log(`${faults.length === 0 ? "ok    " : "FAILED"} ${scenario.title}`);
  for (const fault of faults) console.log(`         ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
