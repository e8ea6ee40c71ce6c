import { planPasses } from "../detect/plan-passes.js";
import { passContext, runPasses } from "../detect/run-passes.js";
import { duplicateRowCount } from "../detect/structure/duplicate-count.js";
import type { Frame } from "../frame/frame.js";
import { assembleReport } from "../report/assemble-report.js";
import type { Report } from "../report/report.js";
import { type Call, partOf, runCall } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import type { TableData } from "../table/table-data.js";
import { frameOf } from "./frame-of.js";
import { PROFILE_RULES, type ProfileOptions } from "./profile-options.js";

/** Where reading and indexing usually end, as shares of a profile's time. */
const READ_UNTIL = 0.4;
const INDEX_UNTIL = 0.7;

/** A table's first look: a card per column, ranked findings, and what was examined. */
export const profile = (source: Source, options: ProfileOptions = {}): Promise<Report> =>
  runCall(options, PROFILE_RULES, async (call) => (await profileWithin(source, options, call)).report);

/** For calls that go on to use the rows or the indexes. */
export async function profileWithin(
  source: Source,
  options: ProfileOptions,
  call: Call,
): Promise<{ report: Report; data: TableData; frame: Frame }> {
  const { budget = "standard", deadlineSeconds, redact = false } = options;
  const deadline = deadlineSeconds === undefined ? undefined : performance.now() + 1000 * deadlineSeconds;
  const plan = planPasses(budget, options.detectors);
  const data = await loadTable(source, partOf(call, 0, READ_UNTIL));
  const frame = await frameOf(data, options, partOf(call, READ_UNTIL, INDEX_UNTIL));

  const target = frame.allColumns.find(({ name }) => name === options.target);
  const context = passContext({ frame, budget, target, runner: call.runner });
  const { progress } = partOf(call, INDEX_UNTIL, 1);
  const onPass = (pass: string, fraction: number): void => progress({ stage: "detect", fraction, pass });
  const [duplicateRows, passes] = await Promise.all([
    duplicateRowCount(context),
    runPasses(plan, context, { deadline, onPass }),
  ]);
  const report = await assembleReport({ context, passes, duplicateRows, redact, lineMap: data.lineMap });
  return { report, data, frame };
}
