// Many rules say one thing. This gathers those that belong in one finding, and drops those that follow from others.
import { DisjointSets } from "../disjoint-sets.js";
import { type Screen, screenedStrength } from "../pairs/screen.js";
import { levelsOf, type Variable } from "../variables.js";
import { LEAST_CONFIDENCE } from "./find-rules.js";
import { meanOf, type Slice, variablesIn } from "./search.js";

/** The cases of one finding. A case is one rule, or several whose conditions and outcomes are all the same rows. */
export type FoldedRules = Slice[][];

const MOST_CASES = 3;

/** A column this strongly linked to one that already settles a target has nothing to add. */
const TWIN_STRENGTH = 0.7;

export const isOneLevel = ({ terms }: Slice): boolean => terms.length === 1 && terms[0].relation === "=";

/** Whether a level of one column and a level of the target are the same rows, as far as counts can tell. */
function isTwoWay(slice: Slice): boolean {
  const { target, question, terms, inside } = slice;
  const [{ variable, code, rest }] = terms;
  if (!isOneLevel(slice) || inside.sum < inside.rows || rest.sum > 0) return false;
  return levelsOf(variable).counts[code - 1] === levelsOf(target).counts[question.level - 1];
}

/** The rows that a rule gets right and a guess from the other rows would not, less a heavy price for each miss. */
const worth = ({ inside, terms }: Slice): number =>
  (inside.sum - inside.rows * (LEAST_CONFIDENCE - 0.01)) * (1 - Math.max(...terms.map(({ rest }) => meanOf(rest))));

const complexity = (slice: Slice): number => (isTwoWay(slice) ? 0 : isOneLevel(slice) ? 1 : 1 + slice.terms.length);

/** Rules with the same first term come together, so that one column gathers all those that share its rows. */
const plainestFirst = (a: Slice, b: Slice): number =>
  complexity(a) - complexity(b) ||
  worth(b) - worth(a) ||
  a.terms[0].variable.place - b.terms[0].variable.place ||
  a.terms[0].code - b.terms[0].code;

export function foldRules(rules: readonly Slice[], screen: Screen): FoldedRules[] {
  const tied = new DisjointSets<Variable>();
  const folded: FoldedRules[] = [];
  const isThroughTwin = ({ target, terms }: Slice): boolean =>
    folded.some(([[said]]) => {
      const columns = [said.target, ...variablesIn(said.terms)];
      const isTwin = (other: Variable): boolean =>
        other !== target && terms.some(({ variable }) => screenedStrength(screen, variable, other) >= TWIN_STRENGTH);
      return columns.includes(target) && columns.some(isTwin);
    });
  for (const rule of rules.toSorted(plainestFirst)) {
    const { target, terms } = rule;
    const [{ variable, code }] = terms;
    const isUntied = terms.every((term) => !tied.joined(term.variable, target));
    const siblings = isOneLevel(rule)
      ? folded.filter(([[first]]) => isOneLevel(first) && first.terms[0].variable === variable)
      : [];
    const sameRows = siblings.find(([[first]]) => isTwoWay(first) && isTwoWay(rule) && first.terms[0].code === code);
    const samePair = siblings.find(([same]) => same.length === 1 && same[0].target === target);
    if (isUntied && sameRows) sameRows[0].push(rule);
    else if (samePair && samePair.length < MOST_CASES) samePair.push([rule]);
    else if (isUntied && !isThroughTwin(rule)) folded.push([[rule]]);
    else continue;
    tied.join(target, ...variablesIn(terms));
  }
  return folded;
}
