// Whether a slice is more than luck. It must stand apart from the rows that miss any one of its terms.
import type { PassContext } from "../../detector.js";
import { beatsChance, logNormalTail, logOverlapTail } from "../../stats/tails.js";
import { independenceAmong } from "../pairs/independence.js";
import type { Variable } from "../variables.js";
import { meanOf, type Part, type Slice, type SliceTask, type TestedTerm, variablesIn } from "./search.js";

/** For the term that matters least. `independentShare` allows for time. */
export function logSliceTail(
  { question, inside, terms }: Slice<unknown>,
  independentShare = (_: Variable): number => 1,
): number {
  const tailBeside = ({ rest, variable }: TestedTerm): number => {
    if (inside.rows === 0 || rest.rows === 0) return 0;
    if (question.level === 0) {
      const variance = (1 / inside.rows + 1 / rest.rows) / 12 / independentShare(variable);
      return logNormalTail((question.sign * (meanOf(inside) - meanOf(rest))) / Math.sqrt(variance));
    }
    const hits = (part: Part): number => (question.sign > 0 ? part.sum : part.rows - part.sum);
    const logTail = logOverlapTail(hits(inside), inside.rows, hits(inside) + hits(rest), inside.rows + rest.rows);
    return logTail * independentShare(variable);
  };
  return Math.max(...terms.map(tailBeside));
}

/** With no holdout, a slice of one or two levels was chosen from all those of its length. */
export function levelSlicesTried(tasks: readonly SliceTask[]): (slice: Slice) => number {
  let [singles, pairs] = [0, 0];
  for (const { features, questions } of tasks) {
    const levels = features.reduce((sum, { column }) => sum + column.usable.distinct, 0);
    singles += questions.length * levels;
    pairs += (questions.length * levels * levels) / 2;
  }
  return ({ terms }) => 2 * (terms.length > 1 ? pairs : singles);
}

/** The slices that beat chance once time is allowed for, the least likely first. */
export async function slicesBeyondChance(
  context: PassContext,
  slices: readonly Slice[],
  tried: (slice: Slice) => number,
): Promise<Slice[]> {
  // Allowing for time only weakens a slice.
  const strong = slices.filter((slice) => beatsChance(logSliceTail(slice), tried(slice)));
  const involved = strong.flatMap(({ target, terms }) => [target, ...variablesIn(terms)]);
  const { independentShare } = await independenceAmong(context, involved);
  return strong
    .map((slice) => ({ slice, logTail: logSliceTail(slice, (variable) => independentShare(variable, slice.target)) }))
    .filter(({ slice, logTail }) => beatsChance(logTail, tried(slice)))
    .sort((a, b) => a.logTail - b.logTail)
    .map(({ slice }) => slice);
}
