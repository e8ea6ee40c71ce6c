import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundleForBrowser } from "../build/bundle-browser.js";
import { bundleForNode } from "../build/bundle-node.js";
import { root } from "../build/root.js";
import { replaceSection } from "../docs/markdown.js";
import { hasRealTables, NO_REAL_TABLES } from "../scorecard/tables/real-tables.js";
import { Bench } from "./bench.js";
import { ratioChart } from "./output/ratio-chart.js";
import { cellsOf, machine, resultsTable } from "./output/results-table.js";
import { meetsGoal, type Result, type Suite } from "./suite.js";
import { SUITES } from "./suites/suites.js";

const CHARTED_SUITES = ["onceover", "duckdb"];

const USAGE = `npm run bench -- [SUITE…] [options]

  --scale SHARE   shrink the generated tables, to try the benchmark out
  --calls N       warm calls after the first (3)
  --write         put the figures into docs/performance.md

${SUITES.map(({ name, title, optIn }) => `  ${name.padEnd(16)}${title}${optIn ? " (only when named)" : ""}`).join("\n")}`;

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: "string", default: "1" },
    calls: { type: "string", default: "3" },
    write: { type: "boolean" },
    help: { type: "boolean" },
  },
});
const suites = SUITES.filter(({ name, optIn }) => (names.length > 0 ? names.includes(name) : !optIn));
const bench = new Bench(Number(flags.scale), Number(flags.calls));
if (flags.help || suites.length < names.length || !(bench.scale > 0 && bench.warmCalls >= 1)) {
  console.log(USAGE);
  process.exit(flags.help ? 0 : 2);
}
if (flags.write && bench.scale !== 1) {
  console.error("Figures from shrunken tables do not belong in the docs: leave out --scale or --write.");
  process.exit(2);
}

if (!hasRealTables) console.error(NO_REAL_TABLES);
await Promise.all([bundleForNode(), bundleForBrowser()]);
console.log(`${machine()}${bench.scale === 1 ? "" : `; generated tables at ${bench.scale} of the sizes named`}`);

const resultsOf = new Map<string, Result[]>();

async function runSuite({ name, title, run }: Suite): Promise<void> {
  const results: Result[] = [];
  for await (const result of run(bench)) {
    if (process.stderr.isTTY) console.error(`  ${cellsOf(result).filter(Boolean).join("; ")}`);
    results.push(result);
  }
  resultsOf.set(name, results);
  const table = resultsTable(results);
  console.log(`\n${title}\n${table}`);
  if (flags.write)
    replaceSection("docs/performance.md", title, `${table}\n\n\`npm run bench -- ${name}\` on ${machine()}.`);
}

for (const suite of suites) {
  await runSuite(suite).catch((error: Error) => {
    console.error(`\nThe suite ${suite.name} failed. ${error.message}`);
    process.exitCode = 1;
  });
}

if (flags.write && CHARTED_SUITES.every((name) => resultsOf.has(name))) {
  const charted = CHARTED_SUITES.flatMap((name) => resultsOf.get(name) ?? []);
  writeFileSync(join(root, "docs/performance.svg"), ratioChart(charted));
  replaceSection("docs/performance.md", "At a glance", "![The ratios against onceover and DuckDB](performance.svg)");
}
const judged = [...resultsOf.values()].flat().filter(({ goal }) => goal !== undefined);
console.log(`\n${judged.filter(meetsGoal).length} of ${judged.length} goals met.`);
