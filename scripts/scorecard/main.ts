import { parseArgs } from "node:util";
import { rollups } from "d3-array";
import { bundleForNode } from "../build/bundle-node.js";
import { markdownTable, replaceSection } from "../docs/markdown.js";
import { FULL_PLAN, HELD_OUT_PLAN, MEASURES, type Measure, type Plan, QUICK_PLAN } from "./plan.js";
import { score } from "./score.js";
import { hasRealTables, NO_REAL_TABLES } from "./tables/real-tables.js";
import { type Fault, LINES, Tally } from "./tally.js";

const USAGE = `npm run scorecard -- [options]      Lists take commas.

  --quick           one seed, generated tables of 100 and 1,000 rows, real tables of up to 20,000
  --measure LIST    ${MEASURES.join(", ")}
  --table LIST      parts of names, such as bike, chinook, generated or generated/sums
  --kind LIST       count only what concerns these kinds of finding
  --seed LIST       these seeds
  --rows LIST       these sizes of generated table
  --save FOLDER     keep each profiled table there as CSV
  --held-out        other seeds, and the families that nothing is tuned on
  --write           put the figures into docs/scorecard.md`;

const { values: flags } = parseArgs({
  options: {
    quick: { type: "boolean" },
    measure: { type: "string" },
    table: { type: "string" },
    kind: { type: "string" },
    seed: { type: "string" },
    rows: { type: "string" },
    save: { type: "string" },
    "held-out": { type: "boolean" },
    write: { type: "boolean" },
    help: { type: "boolean" },
  },
});

const base = flags["held-out"] ? HELD_OUT_PLAN : flags.quick ? QUICK_PLAN : FULL_PLAN;
const plan: Plan = {
  ...base,
  measures: (flags.measure?.split(",") as Measure[] | undefined) ?? base.measures,
  seeds: flags.seed?.split(",").map(Number) ?? base.seeds,
  sizes: flags.rows?.split(",").map(Number) ?? base.sizes,
  tables: flags.table?.split(","),
  saveTo: flags.save,
};
if (flags.help || plan.measures.some((measure) => !MEASURES.includes(measure))) {
  console.log(USAGE);
  process.exit(flags.help ? 0 : 2);
}

let lastTable = "";
function printFault({ line, table, text }: Fault): void {
  if (table !== lastTable) console.log(table);
  lastTable = table;
  console.log(`  ${LINES[line].fault}: ${text}`);
}

if (!hasRealTables) console.error(NO_REAL_TABLES);
await bundleForNode();
const tally = new Tally(flags.kind?.split(","), printFault);
await score(plan, tally);

for (const [line, kinds] of rollups(
  tally.faults,
  ({ length }) => length,
  ({ line }) => line,
  ({ kinds }) => kinds[0],
)) {
  const counts = kinds.sort(([, a], [, b]) => b - a).map(([kind, count]) => `${kind} ${count}`);
  console.log(`\n${LINES[line].title}. Faults by kind: ${counts.join(", ")}`);
}
const figures = tally.figures();
const table = markdownTable(
  ["Measure", "Result", "Goal", "Met"],
  figures.map(({ title, result, goal, isMet }) => [title, result, goal, isMet ? "yes" : "no"]),
);
console.log(`\n${table}`);
if (flags.write) replaceSection("docs/scorecard.md", flags["held-out"] ? "Held out" : "In sight", table);
process.exitCode = figures.length > 0 && figures.every(({ isMet }) => isMet) ? 0 : 1;
