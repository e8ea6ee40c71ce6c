// From every match that holds to those worth stating: one parent for each child, and nothing said twice.
import { groupBy } from "../detect/group-by.js";
import type { Candidate } from "./candidates.js";
import type { LinkCount } from "./count-links.js";
import type { Side } from "./keys.js";
import { isNamedAsId, ownership } from "./names.js";
import type { Support } from "./support.js";

export interface Link extends Candidate, LinkCount {
  support: Support;
  otherCandidates?: Side[];
}

const SUPPORTS: Support[] = ["name", "values", "range"];
const MOST_OTHER_CANDIDATES = 4;

const sideKey = ({ table, columns }: Side): string =>
  JSON.stringify([table.name, columns.map(({ name }) => name).sort()]);

const compareSides = (a: Side, b: Side): number => (sideKey(a) < sideKey(b) ? -1 : sideKey(a) > sideKey(b) ? 1 : 0);

/** Negative where only the first passes the test. */
const prefer = <Item>(test: (item: Item) => boolean, a: Item, b: Item): number => Number(test(b)) - Number(test(a));

function bestFirst(namedKeys: Set<Side>): (a: Link, b: Link) => number {
  const isGuess = ({ support }: Link): boolean => support === "range";
  // Where references to a key bear its name, one that does not is likelier to be to a key that has none yet.
  const isUnclaimed = (link: Link): boolean => isGuess(link) && !namedKeys.has(link.parent);
  return (a, b) =>
    prefer(isGuess, b, a) ||
    ownership(b.parent) - ownership(a.parent) ||
    SUPPORTS.indexOf(a.support) - SUPPORTS.indexOf(b.support) ||
    prefer(isUnclaimed, a, b) ||
    prefer(({ columns }) => columns.every(isNamedAsId), a.parent, b.parent) ||
    a.orphans / a.rows - b.orphans / b.rows ||
    a.parent.table.frame.rowCount - b.parent.table.frame.rowCount ||
    compareSides(a.parent, b.parent) ||
    compareSides(a.child, b.child);
}

/** A table that refers to another by its key may also hold copies of that row's other keys. */
function withoutCopies(links: Link[]): Link[] {
  const pairs = groupBy(links, ({ child, parent }) => JSON.stringify([child.table.name, parent.table.name]));
  return pairs.flatMap((between) => between.filter(({ parent }) => parent === between[0].parent));
}

/** Those with orphans first, and mere candidates last. */
export function chooseLinks(holding: Link[]): Link[] {
  const order = bestFirst(new Set(holding.filter(({ support }) => support === "name").map(({ parent }) => parent)));
  const chosen = groupBy(holding.sort(order), ({ child }) => sideKey(child)).map(([best, ...others]): Link => {
    const otherCandidates = others.slice(0, MOST_OTHER_CANDIDATES).map(({ parent }) => parent);
    return best.support === "range" && others.length > 0 ? { ...best, otherCandidates } : best;
  });
  const oneWay = groupBy(chosen, ({ child, parent }) => String([sideKey(child), sideKey(parent)].sort())).map(
    ([best]) => best,
  );
  return withoutCopies(oneWay).sort(
    (a, b) =>
      b.orphans / b.rows - a.orphans / a.rows ||
      prefer(({ support }) => support !== "range", a, b) ||
      compareSides(a.child, b.child),
  );
}
