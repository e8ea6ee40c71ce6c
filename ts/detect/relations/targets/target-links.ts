import type { PassContext } from "../../detector.js";
import { type Link, linksOf } from "../pairs/score.js";
import { tableScreen } from "../pairs/screen.js";
import { levelsToFit } from "../probe.js";
import type { Variable } from "../variables.js";

export interface TargetLinks {
  target: Variable;
  /** Its codes that models fit, or the one code 0 where they fit its values. */
  levels: number[];
  /** With every other variable, strongest first. */
  links: Map<Variable, Link>;
}

export const UNUSABLE_TARGET = "the target is excluded, constant, or text whose values seldom repeat";

const MOST_LEVELS = 16;

/** Get it with `context.once`. */
export async function targetLinks(context: PassContext): Promise<TargetLinks | undefined> {
  const screen = await context.once(tableScreen);
  const target = screen.variables.find(({ column }) => column === context.target);
  if (!target) return undefined;
  const others = screen.variables.filter((variable) => variable !== target);
  const links = await linksOf(
    context,
    others.map((other) => [other, target]),
  );
  const entries = others
    .map((other, at) => [other, links[at]] as const)
    .sort(([, a], [, b]) => b.strength - a.strength);
  return { target, levels: levelsToFit(screen, target, MOST_LEVELS), links: new Map(entries) };
}
