import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { type Detector, type Draft, notApplicable, type PassContext, type PassResult } from "./detector.js";
import type { PassPlan } from "./plan-passes.js";

export interface PassSchedule {
  /** In `performance.now()` time. */
  deadline?: number;
  onPass(pass: string, fraction: number): void;
}

export interface PassOutcome extends PassResult {
  detector: Detector;
}

/** Gives the context that passes share, and `finished`, where `runPasses` puts what `found` reads. */
export function passContext(
  setting: Omit<PassContext, "found" | "once">,
): PassContext & { finished: Map<Detector, PassResult> } {
  const finished = new Map<Detector, PassResult>();
  const searches = new Map<unknown, unknown>();
  const context = {
    ...setting,
    finished,
    found<Details>(detector: Detector<string, Details>): readonly Draft<Details>[] {
      const result = finished.get(detector as Detector);
      if (!result) throw new Error(`${detector.id} has not run: list it in \`needs\``);
      return result.findings as Draft<Details>[];
    },
    once<Result>(search: (context: PassContext) => Result): Result {
      if (!searches.has(search)) searches.set(search, search(context));
      return searches.get(search) as Result;
    },
  };
  return context;
}

const skipped = (reason: string): PassResult => ({ findings: [], coverage: { status: "skipped", reason } });

async function runPass(detector: Detector, context: PassContext): Promise<PassResult> {
  if (detector.needsTarget && !context.target) return notApplicable("no target was given");
  if (context.frame.rowCount === 0) return notApplicable("the table has no rows");
  await context.runner.pause();
  try {
    const result = await detector.run(context);
    if (!Array.isArray(result?.findings)) throw new Error("`run` must give `{ findings: [] }`");
    return result;
  } catch (cause) {
    if (cause instanceof TabsightError) throw cause;
    const message = `The ${detector.id} detector failed: ${messageOf(cause)}. Leave it out of \`detectors\` to go on.`;
    throw new TabsightError("DETECTOR_FAILED", message, { cause });
  }
}

/** Each known detector's outcome. Passes overlap, so that the workers stay busy, unless a deadline must come between. */
export async function runPasses(
  plan: PassPlan,
  context: ReturnType<typeof passContext>,
  { deadline, onPass }: PassSchedule,
): Promise<PassOutcome[]> {
  const { finished } = context;
  const running = new Map<Detector, Promise<void>>();
  const run = async (detector: Detector): Promise<void> => {
    await Promise.all((detector.needs ?? []).map((needed) => running.get(needed)));
    const isLate = deadline !== undefined && performance.now() >= deadline;
    finished.set(detector, isLate ? skipped("deadline reached") : await runPass(detector, context));
    onPass(detector.id, finished.size / plan.order.length);
  };
  const start = (detector: Detector): Promise<void> => {
    const pass = run(detector);
    running.set(detector, pass);
    return pass;
  };
  if (deadline === undefined) await context.runner.map(plan.order, start);
  else for (const detector of plan.order) await start(detector);
  return plan.known.map((detector) => ({
    ...((plan.chosen.has(detector) && finished.get(detector)) || skipped(plan.whyNot(detector))),
    detector,
  }));
}
