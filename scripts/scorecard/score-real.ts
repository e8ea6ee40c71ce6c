import { readFileSync } from "node:fs";
import { openTable, profile, type Table } from "../../ts/index.js";
import { examine, type Run, recountAll } from "./examine.js";
import { NEGATIVE_CONTROLS } from "./known/controls.js";
import { KNOWN_FACTS } from "./known/facts.js";
import { changedFacts } from "./measures/changed-facts.js";
import { linksIn } from "./measures/false-findings.js";
import { checkSilent, checkStated } from "./measures/stated.js";
import { withAnotherLayout } from "./tables/another-layout.js";
import { withPlantedColumns, withSpoiledColumns } from "./tables/plant-in-real.js";
import { Random } from "./tables/random.js";
import { readPlain } from "./tables/read-plain.js";
import { realPath } from "./tables/real-tables.js";
import { type PlainTable, rowCountOf } from "./tables/table.js";

/** A longer table is planted in, shuffled and laid out anew by its first rows alone. */
const MOST_ALTERED_ROWS = 200_000;
/** Too few rows to plant a structure in 4% of them. */
const LEAST_PLANTED_ROWS = 100;

async function scoreAsItIs(run: Run, name: string, table: Table): Promise<void> {
  const { plan, tally } = run;
  const facts = KNOWN_FACTS[name] ?? [];
  const plain = plan.measures.includes("recount") ? await readPlain(table) : undefined;
  for (const target of new Set([undefined, ...facts.map((fact) => fact.target)])) {
    const report = await profile(table, { target });
    if (plain) recountAll(tally, name, plain, report, readFileSync(realPath(name), "utf8"));
    if (!plan.measures.includes("known")) continue;
    const asked = facts.filter((fact) => fact.target === target);
    checkStated(tally, "known", name, asked, report);
    if (target === undefined) checkSilent(tally, name, NEGATIVE_CONTROLS[name] ?? [], report);
  }
}

async function scorePlanted(run: Run, name: string, plain: PlainTable): Promise<void> {
  for (const [how, plant] of Object.entries({ added: withPlantedColumns, spoiled: withSpoiledColumns })) {
    const label = `${name} ${how}`;
    const { table, planted } = plant(plain, new Random(label));
    if (planted.length > 0) checkStated(run.tally, "plantedReal", label, planted, await examine(run, label, table));
  }
}

async function scoreShuffled(run: Run, name: string, plain: PlainTable): Promise<void> {
  const label = `${name} shuffled`;
  const random = new Random(label);
  const table = plain.map((column) => ({ ...column, cells: random.shuffled(column.cells) }));
  run.tally.table("linksShuffled", label, linksIn(await examine(run, label, table)));
}

async function scoreLayouts(run: Run, name: string, plain: PlainTable): Promise<void> {
  const before = await examine(run, name, plain);
  for (const seed of run.plan.seeds) {
    const label = `${name} seed ${seed} laid out anew`;
    const { table, oldNames } = withAnotherLayout(plain, new Random(label));
    run.tally.table("layout", label, changedFacts(before, await examine(run, label, table), oldNames));
  }
}

/** Every measure of the plan, on one real table. */
export async function scoreReal(run: Run, name: string): Promise<void> {
  const { measures, seeds, maxRows } = run.plan;
  const table = await openTable(realPath(name));
  try {
    if (table.rowCount > maxRows) return;
    if (measures.includes("known") || measures.includes("recount")) await scoreAsItIs(run, name, table);
    if (measures.every((measure) => measure === "known" || measure === "recount")) return;
    const plain = await readPlain(table, MOST_ALTERED_ROWS);
    const canPlant = measures.includes("planted") && rowCountOf(plain) >= LEAST_PLANTED_ROWS;
    for (const seed of seeds) {
      if (canPlant) await scorePlanted(run, `${name} seed ${seed}`, plain);
      if (measures.includes("false-links")) await scoreShuffled(run, `${name} seed ${seed}`, plain);
    }
    if (measures.includes("layout")) await scoreLayouts(run, name, plain);
  } finally {
    table.close();
  }
}
