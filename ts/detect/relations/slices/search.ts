// The one search behind rule, contrast, hotspot, model-failure and leakage by a rule.

import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import { groupBy } from "../../group-by.js";
import { inShares } from "../message.js";
import { type Pair, type PairScore, scoresOf } from "../pairs/score.js";
import type { KernelVariable, Variable } from "../variables.js";

/** Rust's `Question`. */
export interface Question {
  /** The response is whether a row has this code of the target. At 0 it is the target's rank, from 0 to 1. */
  level: number;
  /** 1 looks for a high response, and -1 for a low one. */
  sign: number;
  /** Asks for slices whose mean response passes this, and not for the least likely by chance. */
  bar?: number;
}

export interface Part {
  rows: number;
  /** Of their responses. */
  sum: number;
}

/** A condition on the sample's codes. */
export interface Term {
  variable: Variable;
  relation: "=" | "<=" | ">=";
  code: number;
}

export interface TestedTerm extends Term {
  /** The rows that meet the slice's other terms but not this one. */
  rest: Part;
  /** Those of them just past its threshold. */
  fringe: Part;
}

export interface Slice<Target = Variable> {
  target: Target;
  question: Question;
  /** Levels before thresholds. */
  terms: TestedTerm[];
  inside: Part;
}

export interface SliceTask<Target = Variable> {
  target: Target;
  features: readonly Variable[];
  questions: Question[];
}

interface Settings {
  mostConditions: number;
  /** Of the rows that are searched. */
  fewestRows: number;
  /** Searches half of the sample, and measures what it finds on the other half. */
  holdsOut: boolean;
}

interface KernelSlice {
  question: number;
  inside: Part;
  tests: { condition: { feature: number; relation: Term["relation"]; code: number }; rest: Part; fringe: Part }[];
}

const findSlices = defineKernel<
  Settings & { variables: KernelVariable[]; tasks: { target: number; features: Uint32Array; questions: Question[] }[] },
  KernelSlice[][]
>("find_slices");

const inReadingOrder = (a: Term, b: Term): number =>
  Number(b.variable.grouped) - Number(a.variable.grouped) || a.variable.place - b.variable.place || a.code - b.code;

export async function searchSlices<Target extends KernelVariable>(
  context: PassContext,
  tasks: readonly SliceTask<Target>[],
  settings: Settings,
): Promise<Slice<Target>[]> {
  const found = await inShares(
    context,
    tasks,
    ({ target, features, questions }, message) => ({
      target: message.ranksOf(target),
      features: message.ranksOfAll(features),
      questions,
    }),
    (share, variables) => context.runner.run(findSlices, { tasks: share, variables, ...settings }),
  );
  return tasks.flatMap(({ target, features, questions }, at) =>
    found[at].map(({ question, inside, tests }) => {
      const terms = tests.map(({ condition: { feature, relation, code }, rest, fringe }) => ({
        variable: features[feature],
        relation,
        code,
        rest,
        fringe,
      }));
      return { target, question: questions[question], terms: terms.sort(inReadingOrder), inside };
    }),
  );
}

export const meanOf = ({ rows, sum }: Part): number => sum / rows;

export const variablesIn = (terms: readonly Term[]): Variable[] => [...new Set(terms.map(({ variable }) => variable))];

/** The exact scores of each slice's target with the column of its first term. Many slices share both. */
export async function pairScoresOf(context: PassContext, slices: readonly Slice[]): Promise<Map<Slice, PairScore>> {
  const alike = groupBy(slices, ({ terms, target }) => `${terms[0].variable.place} ${target.place}`);
  const scores = await scoresOf(
    context,
    alike.map(([{ terms, target }]): Pair => [terms[0].variable, target]),
  );
  return new Map(alike.flatMap((some, at) => some.map((slice) => [slice, scores[at]])));
}
