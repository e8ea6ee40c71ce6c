import { TabsightError } from "../../ts/index.js";
import { type Plan, selects } from "./plan.js";
import { scoreFamily } from "./score-family.js";
import { scoreReal } from "./score-real.js";
import { realTableNames } from "./tables/real-tables.js";
import type { Tally } from "./tally.js";

/** Runs a plan, on the real tables and then on the generated ones. */
export async function score(plan: Plan, tally: Tally): Promise<void> {
  const run = { plan, tally };
  const attempt = async (name: string, work: () => Promise<void>): Promise<void> => {
    if (!selects(plan, name)) return;
    try {
      await work();
      tally.finished(name);
    } catch (error) {
      if (!(error instanceof TabsightError)) throw error;
      tally.finished(name, error);
    }
  };
  for (const name of realTableNames()) await attempt(name, () => scoreReal(run, name));
  for (const family of plan.families) await attempt(`generated/${family.name}`, () => scoreFamily(run, family));
}
