// Chooses, under the caps, which columns a search explains and which it may use to do so.
import type { PassContext } from "../detector.js";
import { impliedLinks } from "../structure/implied-links.js";
import { type Screen, strengthOf, tableScreen } from "./pairs/screen.js";
import { byPlace, type Variable } from "./variables.js";

export interface Task {
  target: Variable;
  features: Variable[];
}

export interface Plan {
  tasks: Task[];
  /** For coverage. `featuresLeftOut` is the most that any target went without. */
  counts: { targets: number; targetsLeftOut: number; featuresLeftOut: number };
}

const MOST_TARGETS = { quick: 32, standard: 32, deep: 128 };
const MOST_FEATURES = { quick: 32, standard: 32, deep: 64 };

/** The variables that stand for themselves and their recodings. Get them with `context.once`. */
export async function distinctVariables(context: PassContext): Promise<Variable[]> {
  const [{ variables }, implied] = await Promise.all([context.once(tableScreen), context.once(impliedLinks)]);
  const present = new Set(variables.map(({ column }) => column));
  return variables.filter(
    ({ column }) => implied.representative(column) === column || !present.has(implied.representative(column)),
  );
}

/** A target's strongest partners, and then others in their order by content, up to the cap. */
export function capFeatures(
  { budget }: PassContext,
  candidates: Variable[],
  strongest: readonly Variable[],
): Variable[] {
  const most = MOST_FEATURES[budget];
  if (candidates.length <= most) return candidates;
  const chosen = new Set<Variable>();
  for (const variable of [...strongest, ...candidates.slice(0, most)]) {
    if (chosen.size < most && candidates.includes(variable)) chosen.add(variable);
  }
  return [...chosen].sort(byPlace);
}

const partnersOf = ({ partners }: Screen, { place }: Variable): Variable[] =>
  partners[place].map(({ variable }) => variable);

/**
 * Over the cap, the targets with the most to explain them go first. No feature is one that structure ties to its
 * target.
 */
export async function planTasks(
  context: PassContext,
  isTarget: (variable: Variable) => boolean,
  isFeature: (variable: Variable) => boolean,
): Promise<Plan> {
  const variables = await context.once(distinctVariables);
  const [screen, implied] = await Promise.all([context.once(tableScreen), context.once(impliedLinks)]);
  const features = variables.filter(isFeature);
  const promise = ({ place }: Variable): number =>
    screen.partners[place].reduce(
      (sum, partner) => sum + (isFeature(partner.variable) ? strengthOf(partner) * strengthOf(partner) : 0),
      0,
    );
  const targets =
    features.length > 0 ? variables.filter(isTarget).map((target) => ({ target, promise: promise(target) })) : [];
  const chosen = targets.sort((a, b) => b.promise - a.promise).slice(0, MOST_TARGETS[context.budget]);
  let featuresLeftOut = 0;
  const tasks = chosen.flatMap(({ target }) => {
    const candidates = features.filter(
      (feature) => feature !== target && !implied.explainsPair(feature.column, target.column),
    );
    const capped = capFeatures(context, candidates, partnersOf(screen, target));
    featuresLeftOut = Math.max(featuresLeftOut, candidates.length - capped.length);
    return capped.length > 0 ? [{ target, features: capped }] : [];
  });
  return { tasks, counts: { targets: tasks.length, targetsLeftOut: targets.length - chosen.length, featuresLeftOut } };
}
