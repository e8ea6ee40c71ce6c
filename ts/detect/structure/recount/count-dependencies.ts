import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { MOST_EXAMPLE_ROWS } from "../../finding.js";
import { type Cells, cellsOf } from "./cells.js";
import type { RecountOptions, Tally } from "./tally.js";

export interface DependencyCount {
  tally: Tally;
  /** The distinct combinations of the determinants in the tested rows. */
  groups: number;
}

const count = defineKernel<{ determinants: Cells[]; dependents: Cells[]; limit: number }, DependencyCount[]>(
  "count_dependencies",
);

/**
 * Tests, for each dependent, that the determinants fix it. A row is tested where all of them are present, and is an
 * exception where it differs from the commonest value of its group; of equally common ones, the first to appear counts.
 */
export async function countDependencies(
  determinants: readonly ColumnIndex[],
  dependents: readonly ColumnIndex[],
  runner: Runner,
  { limit = MOST_EXAMPLE_ROWS }: Pick<RecountOptions, "limit"> = {},
): Promise<DependencyCount[]> {
  return runner.run(count, {
    determinants: await Promise.all(determinants.map(cellsOf)),
    dependents: await Promise.all(dependents.map(cellsOf)),
    limit,
  });
}
