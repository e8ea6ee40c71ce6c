// From leads to a small set of recounted dependencies, none of which follows from the others or from another kind.
import type { FrameColumn } from "../../../frame/frame.js";
import { isSeasonOf } from "../../../frame/time/calendar-parts.js";
import type { PassContext } from "../../detector.js";
import { groupBy } from "../../group-by.js";
import { finestFirst, isMeasure, setKey } from "../column-order.js";
import { searchIdentities } from "../identities/search-identities.js";
import { usableIndexes } from "../indexes.js";
import { beyond } from "../pass-coverage.js";
import { countDependencies, type DependencyCount } from "../recount/count-dependencies.js";
import { unforcedDuplicates } from "../repeats/unforced-duplicates.js";
import { follows, isCalendar, mutualRules, type Rule } from "../rules.js";
import { compositeLeads } from "./composite-leads.js";
import { LEAST_REPEATED_SHARE, type Lead, MOST_EXCEPTION_SHARE, singleLeads } from "./leads.js";
import { searchRecodings } from "./search-recodings.js";

export interface Dependency extends Rule, DependencyCount {}

/** Each costs a pass over all rows. */
const MOST_RECOUNTS = 48;
const MOST_COMPOSITE_RECOUNTS = 8;
/** Of the rows that repeat their inputs, and so could break the rule. */
const MOST_EXCEPTIONS_PER_REPEAT = 0.05;
/** Fractions, several columns together, and the inputs of a rule with exceptions must on average be seen twice. */
const LEAST_REPEATED_SHARE_OF_WEAK_INPUTS = 0.5;
/** A column with nearly as many values as one that fixes it mostly stands in for that one. */
const STAND_IN_SHARE = 0.75;

const isFlawless = ({ disagreements }: Lead): boolean => disagreements === 0;

function restatesCalendar({ inputs, output }: Rule): boolean {
  if (!inputs.every(isCalendar) || !isCalendar(output)) return false;
  return inputs.length > 1 || !isSeasonOf(inputs[0].usable, output.usable);
}

/** The leads with one input that no chain of others implies. */
function directLeads(leads: readonly Lead[]): Lead[] {
  const outgoing = new Map(
    groupBy(leads, ({ inputs }) => inputs[0]).map((from) => [
      from[0].inputs[0],
      new Map(from.map((lead) => [lead.output, lead])),
    ]),
  );
  const leadBetween = (from: FrameColumn, to: FrameColumn): Lead | undefined => outgoing.get(from)?.get(to);
  const descends = ({ inputs, output }: Lead): boolean => finestFirst(inputs[0], output) < 0;
  const standsIn = ({ inputs, output }: Lead): boolean =>
    output.usable.distinct > STAND_IN_SHARE * inputs[0].usable.distinct;
  const standIns = leads.filter((lead) => descends(lead) && standsIn(lead));
  return leads.filter((lead) => {
    const { output } = lead;
    const [input] = lead.inputs;
    const back = leadBetween(output, input);
    if (!descends(lead) && back && !isFlawless(back) && !isFlawless(lead)) return false;
    const isAsGood = (other?: Lead): boolean => other !== undefined && (isFlawless(other) || !isFlawless(lead));
    if (standIns.some((step) => step.output === input && isAsGood(leadBetween(step.inputs[0], output)))) return false;
    return ![...(outgoing.get(input)?.values() ?? [])].some((step) => {
      const next = leadBetween(step.output, output);
      return next && descends(step) && descends(next) && !standsIn(step) && isAsGood(step) && isAsGood(next);
    });
  });
}

function holds({ inputs, tally, groups }: Dependency, duplicates: number): boolean {
  const records = tally.rows - duplicates;
  const mayBeIdentifier = !isMeasure(inputs[0]) || inputs[0].usable.numbers?.step?.size === 1;
  const isWeak = inputs.length > 1 || !mayBeIdentifier || tally.exceptions > 0;
  const leastShare = isWeak ? LEAST_REPEATED_SHARE_OF_WEAK_INPUTS : LEAST_REPEATED_SHARE;
  const mostExceptions = Math.min(MOST_EXCEPTION_SHARE * tally.rows, MOST_EXCEPTIONS_PER_REPEAT * (records - groups));
  return records - groups >= leastShare * records && tally.exceptions <= mostExceptions;
}

async function recount(leads: readonly Lead[], context: PassContext): Promise<Dependency[]> {
  const duplicates = await unforcedDuplicates(context);
  const recounts = groupBy(leads, ({ inputs }) => inputs).map(async (shared) => {
    const { inputs } = shared[0];
    const outputs = shared.map(({ output }) => output);
    const counts = await countDependencies(usableIndexes(inputs), usableIndexes(outputs), context.runner);
    return counts.map((count, at) => ({ inputs, output: outputs[at], ...count }));
  });
  return (await Promise.all(recounts)).flat().filter((dependency) => holds(dependency, duplicates));
}

/** Drops each dependency that the remaining ones imply, the least direct first. */
function withoutImplied(dependencies: Dependency[], given: readonly Rule[]): Dependency[] {
  const kept = new Set(dependencies);
  for (const dependency of [...dependencies].reverse()) {
    const others = [...kept].filter((other) => other !== dependency);
    if (follows(dependency, [...given, ...others])) kept.delete(dependency);
  }
  return [...kept];
}

/** Where each of some columns follows from the others, the one that varies most is said to. */
const oneForEachSet = (leads: readonly Lead[]): Lead[] =>
  groupBy(leads, ({ inputs, output }) => setKey([...inputs, output])).map(
    (alike) => alike.sort((a, b) => b.output.usable.concentration.entropy - a.output.usable.concentration.entropy)[0],
  );

/** Ask for it through `context.once`. */
export async function searchDependencies(context: PassContext) {
  const [singles, { isCopy }, { identities }] = await Promise.all([
    context.once(singleLeads),
    context.once(searchRecodings),
    context.once(searchIdentities),
  ]);
  const computed = identities.flatMap(({ columns }) => mutualRules(columns));
  const leads = singles.leads.filter(({ inputs, output }) => !isCopy(inputs[0]) && !isCopy(output));
  const direct = directLeads(leads);
  const originals = singles.columns.filter((column) => !isCopy(column));
  const {
    leads: composites,
    candidatesTried,
    compositeInputsLeftOut,
  } = await compositeLeads(originals, [...computed, ...direct], context);
  const calendar = [...direct, ...composites].filter(restatesCalendar);
  const isNew = (lead: Lead): boolean => !calendar.includes(lead) && !follows(lead, computed);
  const [simple, joint] = [
    direct.filter(isNew),
    oneForEachSet(composites.filter(isNew)).sort((a, b) => a.groups - b.groups),
  ];
  const counted = await recount(
    [...simple.slice(0, MOST_RECOUNTS), ...joint.slice(0, MOST_COMPOSITE_RECOUNTS)],
    context,
  );
  counted.sort((a, b) => a.groups - b.groups);
  return {
    dependencies: withoutImplied(counted, [...computed, ...calendar]),
    /** Everything that was seen to hold, stated or not. */
    rules: [...calendar, ...counted] as Rule[],
    counts: {
      candidatesTried: singles.tried + candidatesTried,
      columnsLeftOut: singles.columnsLeftOut,
      compositeInputsLeftOut,
      recountsLeftOut: beyond(simple.length, MOST_RECOUNTS) + beyond(joint.length, MOST_COMPOSITE_RECOUNTS),
    },
  };
}
