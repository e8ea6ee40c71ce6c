import { examine, type Run } from "./examine.js";
import type { Family } from "./families/families.js";
import { canGrow, generate } from "./families/generate.js";
import { kindsOf } from "./matching.js";
import { falseAlarmsIn, falseLinksIn } from "./measures/false-findings.js";
import { checkStated } from "./measures/stated.js";

/** Tables of this many rows are slow to make, so get one seed. */
const ONE_SEED_ROWS = 100_000;

async function scoreTable(run: Run, family: Family, rows: number, seed: number): Promise<void> {
  const { plan, tally } = run;
  const { scene, planted } = generate(family, rows, seed);
  const looksForLinks = plan.measures.includes("false-links") && !family.repeatsRows;
  const looksForPlants = plan.measures.includes("planted") && planted.some((fact) => tally.concerns(kindsOf(fact)));
  if (!looksForLinks && !looksForPlants && !plan.measures.includes("recount")) return;

  const { tails, decimals, missing } = scene.conditions;
  const label = `${family.name} ${rows}x${scene.table.length} seed ${seed}`;
  const described = `${label} (${tails}, ${decimals} decimals, ${missing * 100}% missing)`;
  const report = await examine(run, label, scene.table, scene.target);
  if (looksForPlants) checkStated(tally, "plantedGenerated", described, planted, report);
  if (looksForLinks) {
    tally.table("linksGenerated", described, falseLinksIn(report, scene));
    tally.table("alarms", described, falseAlarmsIn(report, scene));
  }
}

/** The planted and false-link measures, on every size and seed of one family. */
export async function scoreFamily(run: Run, family: Family): Promise<void> {
  const { sizes, seeds, measures } = run.plan;
  if (measures.every((measure) => measure === "known" || measure === "layout")) return;
  for (const rows of sizes.filter((size) => canGrow(family, size))) {
    for (const seed of rows < ONE_SEED_ROWS ? seeds : seeds.slice(0, 1)) await scoreTable(run, family, rows, seed);
  }
}
