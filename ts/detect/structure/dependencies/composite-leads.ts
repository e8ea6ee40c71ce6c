// Leads with two or three inputs, none of which could be left out.
import type { FrameColumn } from "../../../frame/frame.js";
import { subsets } from "../../../frame/subsets.js";
import type { PassContext } from "../../detector.js";
import { expectedTies } from "../collisions.js";
import { isMeasure } from "../column-order.js";
import { usableIndexes } from "../indexes.js";
import { beyond } from "../pass-coverage.js";
import { sampleView } from "../row-view.js";
import { closure, type Rule } from "../rules.js";
import { candidatesIn, isConvincing, type Lead, screenLeads, type Trial } from "./leads.js";

/** By the number of inputs: the columns that are tried as one of them. */
const MOST_INPUTS = [0, 0, 20, 10];
const MOST_OUTPUTS = 48;
/** A measure with more values splits the rows too finely to be one input of several. */
const MOST_MEASURE_LEVELS = 64;
/** Inputs with fewer ties in the sample can show nothing. */
const FEWEST_TIES = 20;
/** An output that is nearly constant agrees in most pairs whatever the inputs, and so is slow to rule out. */
const MOST_TOP_SHARE = 0.99;

function trialsOf(inputSets: FrameColumn[][], outputs: FrameColumn[], rules: readonly Rule[], rows: number): Trial[] {
  return inputSets.flatMap((inputs) => {
    if (expectedTies(usableIndexes(inputs), rows) < FEWEST_TIES) return [];
    const isMinimal = subsets(inputs, inputs.length - 1).every((rest) => {
      const fixed = closure(rest, rules);
      return !inputs.every((input) => fixed.has(input));
    });
    if (!isMinimal) return [];
    const fixed = closure(inputs, rules);
    const combinations = inputs.reduce((product, { usable }) => product * usable.distinct, 1);
    const open = outputs.filter((output) => !fixed.has(output) && output.usable.distinct <= combinations);
    return open.length > 0 ? [{ inputs, outputs: open }] : [];
  });
}

/**
 * Where one column fixes both the inputs and the output, its rows only repeat one observation each: the lead has to
 * convince on that column's distinct values.
 */
function holdsAcrossEntities(lead: Lead, entities: Map<FrameColumn, Set<FrameColumn>>, tried: number): boolean {
  return [...entities].every(([entity, fixed]) => {
    const isCovered = entity !== lead.output && [...lead.inputs, lead.output].every((column) => fixed.has(column));
    const { distinct } = entity.usable;
    const pairs = Math.min(lead.pairs, distinct - lead.groups);
    return !isCovered || (2 * lead.groups <= distinct && isConvincing(lead, tried, pairs));
  });
}

/** `rules` are what is known so far; `columns` come labels first. */
export async function compositeLeads(columns: FrameColumn[], rules: readonly Rule[], { frame, runner }: PassContext) {
  const repeated = columns.filter(({ usable }) => 2 * usable.distinct <= usable.present);
  const inputs = repeated.filter((column) => !isMeasure(column) || column.usable.distinct <= MOST_MEASURE_LEVELS);
  const outputs = repeated.filter(({ usable }) => usable.concentration.topShare <= MOST_TOP_SHARE);
  const entities = new Map(columns.map((column) => [column, closure([column], rules)]));
  const view = sampleView(frame);
  const leads: Lead[] = [];
  let candidatesTried = 0;
  for (let size = 2; size < MOST_INPUTS.length; size++) {
    const inputSets = subsets(inputs.slice(0, MOST_INPUTS[size]), size);
    const trials = trialsOf(inputSets, outputs.slice(0, MOST_OUTPUTS), [...rules, ...leads], view.size);
    const tried = candidatesIn(trials);
    candidatesTried += tried;
    const screened = await screenLeads(trials, view, tried, runner);
    leads.push(...screened.filter((lead) => holdsAcrossEntities(lead, entities, tried)));
  }
  return { leads, candidatesTried, compositeInputsLeftOut: beyond(inputs.length, MOST_INPUTS[2]) };
}
