// Slices in which nearly every row has one level, confirmed on rows that the search did not see.

import type { PassContext } from "../../detector.js";
import { sumOf } from "../../stats/sum-of.js";
import type { Task } from "../tasks.js";
import { commonLevels, levelShare } from "../variables.js";
import { slicesBeyondChance } from "./chance.js";
import { flagsMeeting } from "./conditions.js";
import { meanOf, type Slice, searchSlices, type TestedTerm } from "./search.js";

export const LEAST_CONFIDENCE = 0.95;

/** A little under that, so that an unlucky half does not hide a rule. */
const SEARCH_BAR = 0.9;

const MOST_LEVELS = 24;
const LEAST_SHARE_OF_ROWS = 0.005;
const FEWEST_ROWS = 8;

/** Without any one condition the rule must fail at least this often. */
const LEAST_MISSES_WITHOUT = 0.25;

/** With it, at most this times the square of that: 4% against a half, 1% against a quarter. Else it is a tendency. */
const MOST_MISSES_WITH = 0.16;

/** Just past a threshold it must already fail this share as often. Else it is only the far end of a smooth slope. */
const LEAST_CLIFF = 0.55;

/** A lone threshold that leaves out this share of its level's rows may be the tail of one group, and must be sharper. */
const MOST_LEFT_OUT = 0.1;
const LEAST_TAIL_CLIFF = 0.8;

function isRule({ inside, terms }: Slice): boolean {
  const misses = 1 - meanOf(inside);
  const isTail = terms.length === 1 && terms[0].rest.sum > MOST_LEFT_OUT * (inside.sum + terms[0].rest.sum);
  const cliff = isTail ? LEAST_TAIL_CLIFF : LEAST_CLIFF;
  const matters = ({ rest, fringe }: TestedTerm): boolean => {
    const without = 1 - meanOf(rest);
    const isSharp = without >= LEAST_MISSES_WITHOUT && misses <= MOST_MISSES_WITH * without * without;
    return isSharp && 1 - meanOf(fringe) >= without * cliff;
  };
  return 1 - misses >= LEAST_CONFIDENCE && terms.every(matters);
}

/** A range in which most rows have one value is that value's story, as with the price of one best-selling product. */
function isOneValueInARange({ terms }: Slice): boolean {
  const range = terms.find((term, at) => term.variable === terms[at + 1]?.variable);
  if (!range) return false;
  const { codes, column } = range.variable;
  const isInside = flagsMeeting(terms, codes.length);
  const counts = new Uint16Array(column.usable.sample.largestCode + 1);
  let commonest = 0;
  for (let at = 0; at < codes.length; at++) if (isInside[at]) commonest = Math.max(commonest, ++counts[codes[at]]);
  return commonest > sumOf(isInside) / 2;
}

export async function findRules(
  context: PassContext,
  tasks: readonly Task[],
  mostConditions: number,
): Promise<{ rules: Slice[]; tested: number }> {
  const searched = context.frame.sampleRows.length / 2;
  const fewestRows = Math.max(FEWEST_ROWS, Math.floor(searched * LEAST_SHARE_OF_ROWS));
  const asked = tasks.map(({ target, features }) => {
    const levels = commonLevels(target, MOST_LEVELS).filter(
      (level) => levelShare(target, level) * searched >= fewestRows,
    );
    return { target, features, questions: levels.map((level) => ({ level, sign: 1, bar: SEARCH_BAR })) };
  });
  const slices = await searchSlices(context, asked, { mostConditions, fewestRows, holdsOut: true });
  return {
    rules: await slicesBeyondChance(
      context,
      slices.filter((slice) => isRule(slice) && !isOneValueInARange(slice)),
      () => slices.length,
    ),
    tested: slices.length,
  };
}
