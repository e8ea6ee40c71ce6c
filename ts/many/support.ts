// Why a match is more than chance. Small dense numbers contain each other whatever they mean, so for them it takes names.
import { exp, log } from "../detect/stats/logarithm.js";
import { beatsChance, logBinomialTail } from "../detect/stats/tails.js";
import { isCalendar } from "../detect/structure/rules.js";
import type { ColumnIndex } from "../index/column-index.js";
import type { Candidate } from "./candidates.js";
import type { LinkCount } from "./count-links.js";
import { comparable, isUniqueColumn, type Side } from "./keys.js";
import type { ForeignKeyEvidence } from "./many-report.js";
import { isNamedAsId, ownership } from "./names.js";

export type Support = ForeignKeyEvidence["support"];

/** However long, words from one field turn up in another. */
const LEAST_HIT_CHANCE = 0.05;
/** With no name to go by, a column must have this many values, and reach to the end of the key's range. */
const FEWEST_VALUES = 20;
const FULL_REACH = 0.95;
/** That so many values, drawn from the whole key, would reach no further. */
const LEAST_CHANCE_OF_REACH = 0.02;
/** Rows near the top of a list are the likeliest to have others under them, but not only the first few. */
const LEAST_REACH_IN_A_TREE = 0.05;
const MOST_ROOT_SHARE = 0.5;

/** That a value like the child's is in the key by accident. */
function hitChance(child: ColumnIndex, { numbers, text, distinct }: ColumnIndex): number {
  if (text) {
    const symbols = text.patterns.every(({ pattern }) => !/a/i.test(pattern)) ? 10 : 26;
    return distinct * exp(-(child.text?.meanLength ?? 0) * log(symbols));
  }
  if (!numbers?.step) return 1;
  // A key with wide gaps may still be unbroken where the child's values are.
  return Math.max(numbers.step.count / distinct, distinct / (numbers.max - numbers.min + 1));
}

function hitChanceOf({ child, parent }: Candidate): number {
  const keys = parent.columns.map((key, part) => comparable(key, child.columns[part]));
  const chances = keys.map((key, part) => hitChance(comparable(child.columns[part], parent.columns[part]), key));
  return Math.min(
    1,
    Math.max(
      LEAST_HIT_CHANCE,
      chances.reduce((all, chance) => all * Math.min(1, chance), filledShare(parent)),
    ),
  );
}

/** Of the combinations of a key's values, the share that it holds. */
const filledShare = (parent: Side): number =>
  parent.columns.reduce((share, { raw }) => share / raw.distinct, parent.table.frame.rowCount);

/** Whether a column of whole numbers looks as if it refers to a run of numbers, before any row is looked up. */
function mayReferByRange({ child, parent }: Candidate): boolean {
  const [[column], [key]] = [child.columns, parent.columns];
  const { numbers, missing, present, distinct } = column.usable;
  const range = key.usable.numbers;
  if (child.columns.length > 1 || !numbers || !range || !isNamedAsId(key) || isCalendar(column)) return false;
  const reach = (numbers.max - range.min) / (range.max - range.min);
  if (distinct < 2 || numbers.min < range.min || reach > 1 || (isUniqueColumn(column) && missing === 0)) return false;
  if (child.table === parent.table) {
    return missing > 0 && missing <= MOST_ROOT_SHARE * (missing + present) && reach >= LEAST_REACH_IN_A_TREE;
  }
  if (reach >= FULL_REACH) return isNamedAsId(column) || distinct >= FEWEST_VALUES;
  // Numbers that start where the key does and stop short of its end are another key's, whose table is not here.
  return isNamedAsId(column) && numbers.min > range.min && distinct * log(reach) >= log(LEAST_CHANCE_OF_REACH);
}

/** Where a key is repeated in a table that extends it, the table that it is named after is the parent. */
function isNamedLink({ child, parent, isNamed }: Candidate): boolean {
  return isNamed && !(isUniqueColumn(child.columns[0]) && ownership(child) > ownership(parent));
}

/** Whether any count of its rows could make the candidate a finding. */
export function isWorthCounting(candidate: Candidate, tried: number): boolean {
  const values = Math.max(...candidate.child.columns.map(({ usable }) => usable.distinct));
  return (
    isNamedLink(candidate) || mayReferByRange(candidate) || beatsChance(values * log(hitChanceOf(candidate)), tried)
  );
}

export function supportOf(link: Candidate & LinkCount, tried: number): Support | undefined {
  const { child, parent, rows, orphans, usedParents, loopingRows } = link;
  // Within one table, a column in which every row leads round in a circle is a copy of the key, or no reference at all.
  if (child.table === parent.table && 2 * loopingRows > rows && usedParents > rows / 2) return undefined;
  if (isNamedLink(link)) return "name";
  const values = child.columns.length === 1 ? child.columns[0].usable.distinct : usedParents + orphans;
  if (beatsChance(logBinomialTail(usedParents, Math.max(usedParents, values), hitChanceOf(link)), tried))
    return "values";
  return orphans === 0 && loopingRows === 0 && mayReferByRange(link) ? "range" : undefined;
}
