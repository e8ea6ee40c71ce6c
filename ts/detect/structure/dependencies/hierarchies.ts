import { groupBy } from "../../group-by.js";
import type { Dependency } from "./search-dependencies.js";

/**
 * Folds exact dependencies into trees, top first: those with the same inputs, and those whose one input is the output
 * of another. A dependency with exceptions stands alone, since the exceptions are its news.
 */
export function hierarchies(dependencies: readonly Dependency[]): Dependency[][] {
  const exact = dependencies.filter(({ tally }) => tally.exceptions === 0).sort((a, b) => b.groups - a.groups);
  const branches = new Set(groupBy(exact, ({ inputs }) => inputs));
  const trees: Dependency[][] = [];
  for (const root of branches) {
    const tree = [...root];
    branches.delete(root);
    // The loop also visits what it appends.
    for (const { output } of tree) {
      const branch = [...branches].find(([{ inputs }]) => inputs.length === 1 && inputs[0] === output);
      if (branch && branches.delete(branch)) tree.push(...branch);
    }
    trees.push(tree);
  }
  return [...dependencies.filter(({ tally }) => tally.exceptions > 0).map((near) => [near]), ...trees];
}
