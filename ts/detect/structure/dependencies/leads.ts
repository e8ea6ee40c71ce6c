// Dependencies that the sample supports beyond chance. Recodings and dependencies both start from these.
import type { FrameColumn } from "../../../frame/frame.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import type { PassContext } from "../../detector.js";
import { sumOf } from "../../stats/sum-of.js";
import { beatsChance, logBinomialTail } from "../../stats/tails.js";
import { isMeasure, labelsFirst } from "../column-order.js";
import { usableIndexes } from "../indexes.js";
import { numberIn } from "../numbering.js";
import { beyond } from "../pass-coverage.js";
import { type RowView, sampleView, valueSlice } from "../row-view.js";
import type { Rule } from "../rules.js";

export interface Trial {
  inputs: FrameColumn[];
  outputs: FrameColumn[];
}

interface Agreement {
  /** The distinct combinations of the inputs. */
  groups: number;
  /** Pairs of rows with the same inputs, and those of them whose outputs differ. */
  pairs: number;
  disagreements: number;
  /** The share of pairs that disagree without the least needed input. */
  baseline: number;
}

export interface Lead extends Rule, Agreement {}

const screenDependencies = defineKernel<
  { columns: Uint16Array[]; trials: { determinants: Uint16Array; dependents: Uint16Array }[]; allowedShare: number },
  (Agreement & { trial: number; dependent: number })[]
>("screen_dependencies");

export const MOST_EXCEPTION_SHARE = 0.01;
/** An exception spoils two pairs, and a sample may hold more than its share of them. */
const MOST_DISAGREEING_SHARE = 3 * MOST_EXCEPTION_SHARE;
/** The inputs must remove nine in ten of the disagreements that there are without one of them. */
const MOST_SHARE_OF_BASELINE = 0.1;
/** A column with fewer repeats fixes almost anything. */
export const LEAST_REPEATED_SHARE = 0.1;
const MOST_COLUMNS = 200;
const MOST_SLICES = 8;
const SLICE_ROWS = 2048;

/** Whether this many pairs, agreeing as the lead's do, are beyond chance. */
export function isConvincing(lead: Lead, tried: number, pairs = lead.pairs): boolean {
  const { inputs, output, baseline } = lead;
  // In a large group a rare value spoils two pairs at once, so only the root of the agreement is sure to be chance.
  const cautious = Math.sqrt(1 - baseline);
  const isPlain = inputs.length === 1 && inputs[0].usable.missing === 0;
  const chance = isPlain ? Math.min(cautious, output.usable.concentration.topShare) : cautious;
  const agreeing = Math.floor(pairs * (1 - lead.disagreements / lead.pairs));
  return beatsChance(logBinomialTail(agreeing, pairs, chance), tried);
}

export const candidatesIn = (trials: readonly Trial[]): number => sumOf(trials.map(({ outputs }) => outputs.length));

export async function screenLeads(trials: Trial[], view: RowView, tried: number, runner: Runner): Promise<Lead[]> {
  if (trials.length === 0) return [];
  const positions = new Map<FrameColumn, number>();
  const positionsOf = (columns: FrameColumn[]): Uint16Array =>
    new Uint16Array(columns.map((column) => numberIn(positions, column)));
  const numbered = trials.map((trial) => ({
    determinants: positionsOf(trial.inputs),
    dependents: positionsOf(trial.outputs),
  }));
  const columns = [...positions.keys()];
  const survivors = await runner.run(screenDependencies, {
    columns: await Promise.all(usableIndexes(columns).map(view.codes)),
    trials: numbered,
    allowedShare: MOST_DISAGREEING_SHARE,
  });
  return survivors
    .filter(({ pairs, disagreements, baseline }) => disagreements < MOST_SHARE_OF_BASELINE * baseline * pairs)
    .map(({ trial, dependent, ...agreement }) => ({
      ...agreement,
      inputs: trials[trial].inputs,
      output: columns[dependent],
    }))
    .filter((lead) => isConvincing(lead, tried));
}

const repeatsEnough = ({ type, usable: { distinct, present } }: FrameColumn): boolean =>
  type !== "other" && distinct > 1 && distinct <= (1 - LEAST_REPEATED_SHARE) * present;

/** Leads with one input. Ask for them through `context.once`. */
export async function singleLeads({ frame, runner }: PassContext) {
  const eligible = frame.columns.filter(repeatsEnough).sort(labelsFirst);
  const columns = eligible.slice(0, MOST_COLUMNS);
  const trials = columns
    .map((input): Trial => {
      // Each exception may be a value of its own.
      const mostDistinct = input.usable.distinct + MOST_EXCEPTION_SHARE * input.usable.present;
      const outputs = columns.filter((output) => output !== input && output.usable.distinct <= mostDistinct);
      return { inputs: [input], outputs };
    })
    .filter(({ outputs }) => outputs.length > 0);
  const tried = candidatesIn(trials);
  const sampleSize = frame.sampleRows.length;
  const needsSlice = ({ inputs: [input] }: Trial): boolean =>
    sampleSize < frame.rowCount &&
    input.usable.distinct > sampleSize / 4 &&
    (!isMeasure(input) || input.usable.numbers?.decimals === 0);
  const sliced = trials.filter(needsSlice).slice(0, MOST_SLICES);
  const sampled = trials.filter((trial) => !sliced.includes(trial));
  const leads = await Promise.all([
    ...sliced.map(async (trial) =>
      screenLeads([trial], await valueSlice(trial.inputs[0].usable, SLICE_ROWS, runner), tried, runner),
    ),
    screenLeads(sampled, sampleView(frame), tried, runner),
  ]);
  return { leads: leads.flat(), columns, tried, columnsLeftOut: beyond(eligible.length, MOST_COLUMNS) };
}
