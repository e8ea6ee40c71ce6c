import { passContext } from "../detect/run-passes.js";
import { type Call, partOf } from "../table/call.js";
import type { Source } from "../table/load-table.js";
import { assembleComparison } from "./assemble-comparison.js";
import { type Both, mapBoth } from "./both.js";
import { pairUp } from "./column-pair.js";
import type { CompareOptions } from "./compare-options.js";
import type { Comparison } from "./comparison.js";
import { openTables } from "./open-tables.js";
import { matchColumns } from "./pairing/match-columns.js";
import { PASSES, type PassFindings, type Setting } from "./passes.js";

/** Where reading and indexing usually end, as a share of a comparison's time. */
const OPEN_UNTIL = 0.7;

export async function compareWithin(sources: Both<Source>, options: CompareOptions, call: Call): Promise<Comparison> {
  const { budget = "standard", deadlineSeconds, redact = false, renamed = {}, hints } = options;
  const deadline = deadlineSeconds === undefined ? undefined : performance.now() + 1000 * deadlineSeconds;
  const { runner } = call;
  const tables = await openTables(sources, options, partOf(call, 0, OPEN_UNTIL));
  const frames = mapBoth(tables, ({ frame }) => frame);
  const columns = mapBoth(frames, ({ allColumns }) => allColumns);
  const matching = await matchColumns(columns, new Map(Object.entries(renamed)), runner);
  const allPairs = await Promise.all(matching.matches.map((match) => pairUp(match, frames, runner)));
  const excluded = new Set(hints?.exclude);
  const pairs = allPairs.filter(({ before, after }) => !excluded.has(before.name) && !excluded.has(after.name));
  const contexts = mapBoth(frames, (frame) => passContext({ frame, budget, runner }));
  const setting: Setting = { tables, contexts, matching, pairs, excluded, call, deadline, runner, tried: pairs.length };

  const { progress } = partOf(call, OPEN_UNTIL, 1);
  const passes = new Map<string, PassFindings>();
  for (const { pass, needsRows, run } of PASSES) {
    const isEmpty = needsRows && (frames.before.rowCount === 0 || frames.after.rowCount === 0);
    if (isEmpty) passes.set(pass, { found: [], status: "not-applicable", reason: "a table has no rows" });
    else if (performance.now() >= (deadline ?? Infinity))
      passes.set(pass, { found: [], status: "skipped", reason: "deadline reached" });
    else passes.set(pass, await run(setting));
    progress({ stage: "detect", fraction: passes.size / PASSES.length, pass });
  }
  return assembleComparison(setting, allPairs, passes, redact);
}
