import type { PassContext } from "../../detector.js";
import { beatsChance, logPoissonTail } from "../../stats/tails.js";
import { expectedTies } from "../collisions.js";
import { duplicateRowCount } from "../duplicate-count.js";
import { rawIndexes } from "../indexes.js";

/** Columns that go together repeat more often than independent ones, so chance gets this much room. */
const CHANCE_MARGIN = 3;
/** Where the average row occurs this often, the table lists categories, not records. */
const COPIES_OF_CATEGORIES = 5;
/** Fewer expected repeats than this mean that a record cannot repeat by coincidence. */
export const NO_COINCIDENCE = 0.01;

/**
 * The table's duplicate rows, or 0 where it has so few possible rows that it would repeat them anyway. Those that count
 * are copies: they excuse as many repeats of a key, and are no evidence for a dependency.
 */
export async function unforcedDuplicates(context: PassContext): Promise<number> {
  const { allColumns, rowCount } = context.frame;
  const count = await duplicateRowCount(context);
  if (count === 0) return 0;
  const expected = expectedTies(rawIndexes(allColumns), rowCount);
  const listsCategories = (rowCount - count) * COPIES_OF_CATEGORIES < rowCount && expected > NO_COINCIDENCE;
  const isCoincidence = expected > NO_COINCIDENCE && !beatsChance(logPoissonTail(count, expected), 1);
  return listsCategories || isCoincidence || count <= CHANCE_MARGIN * expected ? 0 : count;
}
