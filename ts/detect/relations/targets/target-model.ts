import type { PassContext } from "../../detector.js";
import { beatsChance } from "../../stats/tails.js";
import { impliedLinks } from "../../structure/implied-links.js";
import { type Fit, type ProbeTask, probe, type Verdict, verdictOf } from "../probe.js";
import { capFeatures, distinctVariables } from "../tasks.js";
import { isMoment } from "../variables.js";
import { findLeaks } from "./find-leaks.js";
import { type TargetLinks, targetLinks } from "./target-links.js";

export interface TargetModel extends TargetLinks, ProbeTask {
  fits: Fit[];
  /** Set where the model beats chance. */
  verdict?: Verdict;
  featuresLeftOut: number;
}

/** A model of the target from the columns that do not leak it. Get it with `context.once`. */
export async function targetModel(context: PassContext): Promise<TargetModel | undefined> {
  const linked = await context.once(targetLinks);
  if (!linked) return undefined;
  const [variables, leaks, implied] = await Promise.all([
    context.once(distinctVariables),
    context.once(findLeaks),
    context.once(impliedLinks),
  ]);
  const leaking = new Set(
    [linked.target.column, ...leaks.flatMap(({ columns }) => columns)].map((column) => implied.representative(column)),
  );
  const candidates = variables.filter(
    (variable) => !isMoment(variable) && !leaking.has(implied.representative(variable.column)),
  );
  const task = { ...linked, features: capFeatures(context, candidates, [...linked.links.keys()]) };
  const [fits = []] = await probe(context, candidates.length > 0 ? [task] : [], "thorough");
  const verdict = fits.length > 0 ? verdictOf(task, fits) : undefined;
  const featuresLeftOut = candidates.length - task.features.length;
  return { ...task, fits, featuresLeftOut, verdict: verdict && beatsChance(verdict.logTail, 1) ? verdict : undefined };
}
