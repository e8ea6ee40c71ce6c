import { byContent } from "../../../frame/frame.js";
import type { PassContext } from "../../detector.js";
import { type Link, linksOf } from "../pairs/score.js";
import { tableScreen } from "../pairs/screen.js";
import { levelsToFit } from "../probe.js";
import { isEntry, type Variable, variableOf } from "../variables.js";

export interface TargetLinks {
  target: Variable;
  /** Its codes that models fit, or the one code 0 where they fit its values. */
  levels: number[];
  /** With every other variable and id, strongest first. */
  links: Map<Variable, Link>;
}

export const UNUSABLE_TARGET = "the target is excluded, constant, or text whose values seldom repeat";

const MOST_LEVELS = 16;

/** Get it with `context.once`. */
export async function targetLinks(context: PassContext): Promise<TargetLinks | undefined> {
  const screen = await context.once(tableScreen);
  const target = screen.variables.find(({ column }) => column === context.target);
  if (!target) return undefined;
  // An id that was handed out by outcome leaks it. Along a time axis, an id only tells the date.
  const ids = context.frame.time ? [] : context.frame.columns.filter(isEntry).sort(byContent);
  const others = [...screen.variables, ...ids.flatMap((id) => variableOf(id, context) ?? [])].filter(
    ({ column }) => column !== target.column,
  );
  const links = await linksOf(
    context,
    others.map((other) => [other, target]),
  );
  const entries = others
    .map((other, at) => [other, links[at]] as const)
    .sort(([, a], [, b]) => b.strength - a.strength);
  return { target, levels: levelsToFit(screen, target, MOST_LEVELS), links: new Map(entries) };
}
