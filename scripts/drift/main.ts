// `npx tsx scripts/drift/main.ts [TABLE…]`: how often `compare` speaks of random halves, and finds a planted change.
import { compare } from "../../ts/compare/compare.js";
import { openTable, type Table } from "../../ts/index.js";
import { Random } from "../scorecard/tables/random.js";
import { readPlain } from "../scorecard/tables/read-plain.js";
import { hasRealTables, NO_REAL_TABLES, realPath, realTableNames } from "../scorecard/tables/real-tables.js";
import { csvOf } from "../scorecard/tables/table.js";
import { halvesOf } from "./halves.js";
import { PLANTS } from "./plants.js";

const TRIES = 20;
/** Smaller tables' halves are saved and read again, so that the reader chooses each half's types. */
const MOST_ROWS_SAVED = 50_000;
/** A change to a tenth of fewer rows cannot be told from chance. */
const FEWEST_ROWS_PLANTED = 300;
const OPTIONS = { workers: 0 };

async function quietTries(name: string, table: Table): Promise<number> {
  let quiet = 0;
  for (let seed = 0; seed < TRIES; seed++) {
    const halves = await halvesOf(table, new Random(`${name} ${seed}`));
    const [before, after] =
      table.rowCount > MOST_ROWS_SAVED ? halves : await Promise.all(halves.map((half) => half.toCsv()));
    const { findings } = await compare(before, after, OPTIONS);
    for (const { claim } of findings) console.log(`  false, in try ${seed}: ${claim}`);
    if (findings.length === 0) quiet++;
  }
  return quiet;
}

const tallies = new Map(PLANTS.map((plant) => [plant, { found: 0, planted: 0 }]));

async function plantIn(name: string, table: Table): Promise<void> {
  const random = new Random(name);
  const [before, half] = await halvesOf(table, random);
  const [saved, after] = [await before.toCsv(), await readPlain(half)];
  for (const [plant, tally] of tallies) {
    const column = random.pick(after.filter(plant.suits));
    if (!column) continue;
    const changed = plant.change(column, random);
    const { findings } = await compare(saved, csvOf(after.with(after.indexOf(column), changed)), OPTIONS);
    const about = findings.filter(({ columns }) => columns.includes(changed.name));
    tally.planted++;
    if (about.some(({ kind }) => plant.kinds.includes(kind))) tally.found++;
    else console.log(`  missed ${plant.name} in ${column.name}. ${about.map(({ claim }) => claim).join(" ")}`);
  }
}

if (!hasRealTables) console.log(NO_REAL_TABLES);
const wanted = process.argv.slice(2);
for (const name of realTableNames().filter(
  (each) => wanted.length === 0 || wanted.some((part) => each.includes(part)),
)) {
  const table = await openTable(realPath(name), OPTIONS);
  console.log(`${name}: no finding in ${await quietTries(name, table)} of ${TRIES} pairs of halves`);
  if (table.rowCount >= FEWEST_ROWS_PLANTED && table.rowCount <= MOST_ROWS_SAVED) await plantIn(name, table);
  table.close();
}
for (const [{ name }, { found, planted }] of tallies) console.log(`${name}: found in ${found} of ${planted}`);
