// Why a match is more than chance. Small dense numbers contain each other whatever they mean, so for them it takes names.
import { exp, log } from "../detect/stats/logarithm.js";
import { beatsChance, logBinomialTail } from "../detect/stats/tails.js";
import type { ColumnIndex } from "../index/column-index.js";
import type { Candidate } from "./candidates.js";
import type { LinkCount } from "./count-links.js";
import { comparable, isUniqueColumn, type Side } from "./keys.js";
import type { ForeignKeyEvidence } from "./many-report.js";
import { isNamedAsId, isOwnKey } from "./names.js";

export type Support = ForeignKeyEvidence["support"];

/** However long, words from one field turn up in another. */
const LEAST_HIT_CHANCE = 0.05;
/** With no name to go by, a column must have this many values, and reach over this share of the key's range. */
const FEWEST_VALUES = 20;
const LEAST_REACH = 0.98;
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

/** How far up the key's range the child's values reach. */
function reachOf({ child, parent }: Candidate): number {
  const [own, key] = [child.columns[0].usable.numbers, parent.columns[0].usable.numbers];
  return own && key ? (own.max - key.min) / (key.max - key.min) : 0;
}

/** Whether a column of whole numbers looks as if it refers to a run of numbers, before any row is looked up. */
function mayReferByRange(candidate: Candidate): boolean {
  const { child, parent } = candidate;
  const [[column], [key]] = [child.columns, parent.columns];
  const isSerial = key.role === "row-number" || key.role === "identifier" || isNamedAsId(key);
  if (child.columns.length > 1 || !column.usable.numbers || column.role === "time" || column.role === "calendar-part")
    return false;
  if (!isSerial || column.usable.distinct < 2 || (isUniqueColumn(column) && column.usable.missing === 0)) return false;
  const reach = reachOf(candidate);
  const { missing, present, distinct } = column.usable;
  const mayBeTree = child.table === parent.table && missing > 0 && missing <= MOST_ROOT_SHARE * (missing + present);
  const fills =
    distinct >= FEWEST_VALUES &&
    reach >= LEAST_REACH &&
    child.table !== parent.table &&
    column.usable.numbers.min >= (key.usable.numbers?.min ?? 0);
  return reach <= 1 && ((mayBeTree && reach >= LEAST_REACH_IN_A_TREE) || isNamedAsId(column) || fills);
}

/** Where a key is repeated in a table that extends it, the table that it is named after is the parent. */
function isNamedLink({ child, parent, isNamed }: Candidate): boolean {
  return isNamed && !(isUniqueColumn(child.columns[0]) && isOwnKey(child) && !isOwnKey(parent));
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
