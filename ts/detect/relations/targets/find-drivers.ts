import type { PassContext } from "../../detector.js";
import { beyondChance } from "../pairs/independence.js";
import { type Link, linksOf, type Pair } from "../pairs/score.js";
import { screenedStrength, tableScreen } from "../pairs/screen.js";
import { tenthsOf, type Variable } from "../variables.js";
import type { TargetModel } from "./target-model.js";

const LEAST_STRENGTH = 0.05;

/** Of what the model learnt, where it learnt anything. */
const LEAST_SHARE = 0.02;

/** Two drivers this strongly linked tell the same story, unless the model gained its own share from each. */
const TWIN_STRENGTH = 0.8;
const OWN_SHARE = 0.1;

/** And this strongly, even then. */
const COPY_STRENGTH = 0.95;

/** The features that move the target on their own, each with its link. Those that the model leant on come first. */
export async function findDrivers(
  context: PassContext,
  { target, links, features, verdict }: TargetModel,
): Promise<[Variable, Link][]> {
  const shareOf = (feature: Variable): number =>
    verdict?.drivers.find(({ variable }) => variable === feature)?.share ?? 0;
  const candidates = [...links.keys()].filter(
    (feature) => features.includes(feature) && (!verdict || shareOf(feature) >= LEAST_SHARE),
  );
  const measures = verdict ? candidates.filter(({ grouped }) => !grouped) : [];
  const banded = await linksOf(
    context,
    measures.map((feature): Pair => [tenthsOf(feature), target]),
  );
  const all = [...candidates.map((feature) => links.get(feature) as Link), ...banded].filter(
    ({ strength }) => strength >= LEAST_STRENGTH,
  );
  const [real, screen] = await Promise.all([beyondChance(context, all, links.size * 3), context.once(tableScreen)]);
  real.sort((a, b) => b.strength - a.strength);

  const chosen: [Variable, Link][] = [];
  for (const feature of candidates.sort((a, b) => shareOf(b) - shareOf(a))) {
    const link = real.find(({ from, to }) => from.column === feature.column || to.column === feature.column);
    const likeness = Math.max(0, ...chosen.map(([other]) => screenedStrength(screen, feature, other)));
    if (link && likeness < (shareOf(feature) < OWN_SHARE ? TWIN_STRENGTH : COPY_STRENGTH)) chosen.push([feature, link]);
  }
  return chosen;
}
