// Says each link once. Strongest first, a link is kept only if it joins columns that nothing kept has joined yet.
import type { FrameColumn } from "../../../frame/frame.js";
import { DisjointSets } from "../disjoint-sets.js";
import type { Variable } from "../variables.js";
import { isCorrelation, type Link } from "./score.js";

/** Columns this strongly correlated are one cluster, whatever else links them. */
const TIGHT = 0.8;

/**
 * A looser link extends a cluster if it is nearly as strong as the cluster's best, and its ends share a neighbour in
 * it, or many outside.
 */
const LEAST_SHARE_OF_BEST = 0.7;
const MANY_NEIGHBOURS = 3;

/** Of two links about as strong, the one to keep holds in more of the rows and needs fewer groups. */
const MOST_DISCOUNT = 0.15;
const MANY_LEVELS = 12;

function priorityOf({ from, to, measure, strength, score }: Link): number {
  const levels = isCorrelation({ measure })
    ? 0
    : Math.max(...[from, to].map(({ grouped, column }) => (grouped ? column.usable.distinct - 2 : 0)));
  return (
    strength *
    (1 - MOST_DISCOUNT * (1 - score.rows / from.codes.length)) *
    (1 - MOST_DISCOUNT * (levels / (levels + MANY_LEVELS)))
  );
}

/**
 * The links of each finding, strongest first: one alone, a tree of correlations, the measures that one label divides,
 * or the labels that divide one measure. Links that are `isSaid`, and each list of `tied` columns, join their columns unspoken.
 */
export function clustersOf(
  links: readonly Link[],
  isSaid: (link: Link) => boolean,
  tied: readonly (readonly FrameColumn[])[],
): Link[][] {
  const neighbours = new Map<Variable, Set<Variable>>();
  const meet = (own: Variable, other: Variable): unknown =>
    neighbours.set(own, (neighbours.get(own) ?? new Set()).add(other));
  for (const { from, to } of links.filter(isCorrelation)) {
    meet(from, to);
    meet(to, from);
  }
  const [linked, clustered] = [new DisjointSets<FrameColumn>(), new DisjointSets<Variable>()];
  for (const columns of tied) linked.join(columns[0], ...columns);
  const closesTriangles = ({ from, to }: Link): boolean => {
    const shared = [...(neighbours.get(from) ?? [])].filter((third) => neighbours.get(to)?.has(third));
    return (
      shared.length >= MANY_NEIGHBOURS ||
      shared.some((third) => clustered.joined(third, from) || clustered.joined(third, to))
    );
  };
  const trees = new Map<Variable, { links: Link[]; best: number }>();
  const alone: Link[][] = [];
  for (const link of links.toSorted((a, b) => priorityOf(b) - priorityOf(a))) {
    const { from, to, strength } = link;
    const isTight = isCorrelation(link) && strength >= TIGHT;
    const isKnown = isSaid(link) || (isTight ? clustered.joined(from, to) : linked.joined(from.column, to.column));
    linked.join(from.column, to.column);
    if (isKnown) continue;
    const roots = [clustered.root(from), clustered.root(to)];
    const parts = roots.flatMap((root) => trees.get(root) ?? []);
    const best = Math.max(strength, ...parts.map((part) => part.best));
    const fits = parts.length === 0 || (strength >= best * LEAST_SHARE_OF_BEST && closesTriangles(link));
    if (!isTight && !(isCorrelation(link) && fits)) {
      const etas = link.measure === "eta" ? alone.filter(([first]) => first.measure === "eta") : [];
      const sibling =
        etas.find((said) => said.every((other) => other.from === from)) ??
        etas.find((said) => said.every((other) => other.to === to));
      if (sibling) sibling.push(link);
      else alone.push([link]);
      continue;
    }
    for (const root of roots) trees.delete(root);
    clustered.join(from, to);
    trees.set(clustered.root(from), { links: parts.flatMap((part) => part.links).concat(link), best });
  }
  const clusters = Array.from(trees.values(), (tree) => tree.links.sort((a, b) => b.strength - a.strength));
  const unclustered = alone.filter(([{ from, to }, another]) => another || !clustered.joined(from, to));
  return [...clusters, ...unclustered].sort(([a], [b]) => b.strength - a.strength);
}
