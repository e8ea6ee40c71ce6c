// Columns that give the target away. Each is tried alone, so that one leak cannot hide another.
import type { Cell } from "../../../column/cell.js";
import { byContent, type FrameColumn } from "../../../frame/frame.js";
import type { PassContext } from "../../detector.js";
import { beatsChance } from "../../stats/tails.js";
import { impliedLinks } from "../../structure/implied-links.js";
import { independenceAmong } from "../pairs/independence.js";
import { linksOf } from "../pairs/score.js";
import { probe, verdictOf } from "../probe.js";
import { type Condition, conditionsOf } from "../slices/conditions.js";
import { findRules } from "../slices/find-rules.js";
import { meanOf } from "../slices/search.js";
import { isTwoValued, levelCell, levelShare, presenceOf, type Variable } from "../variables.js";
import { type TargetLinks, targetLinks } from "./target-links.js";

export interface LeakDetails {
  /** `identity` is any way of computing the target from the columns, a look-up included. */
  by: "recoding" | "identity" | "rule" | "missingness" | "strength";
  /** By strength, or by missingness for a measure: the share of the target's variation that the column explains. */
  explained?: number;
  /** By a rule: its conditions. */
  when?: Condition[];
  /** By missingness: whether it is the column's missing rows that give the value away, or its present ones. */
  whenMissing?: boolean;
  /** By either: the target's value in those rows, how often they have it, and the share of its rows that they are. */
  gives?: { value: Cell; confidence: number; recall: number };
}

export interface Leak {
  columns: FrameColumn[];
  /** The rows that it was measured on. */
  rows: number;
  details: LeakDetails;
}

/** No honest single column explains this much. Of two classes, less already puts nearly every row on its own side. */
const LEAST_EXPLAINED = 0.9;
const LEAST_EXPLAINED_OF_TWO = 0.8;

/** A column whose link to the target is weaker cannot reach that, whatever its shape. */
const LEAST_PROBED_STRENGTH = 0.5;

const LEAST_CONFIDENCE = 0.98;

/** A rule leaks if it finds most of a value's rows. A column that is filled in for only one outcome needs fewer. */
const LEAST_RULE_RECALL = 0.5;
const LEAST_PRESENCE_RECALL = 0.2;

/** Any rows are mostly of a value that is commoner than this. */
const MOST_LEAKED_SHARE = 0.8;
const NEARLY_ALL = 0.95;

async function structuralLeaks(context: PassContext, target: FrameColumn): Promise<Leak[]> {
  const implied = await context.once(impliedLinks);
  const leak = (columns: FrameColumn[], by: LeakDetails["by"]): Leak => ({
    columns,
    rows: target.usable.present,
    details: { by },
  });
  const others = context.frame.columns.filter((column) => column !== target).sort(byContent);
  const copies = others.filter((column) => implied.representative(column) === implied.representative(target));
  const leaks = copies.map((column) => leak([column], "recoding"));
  // A key or a date fixes a target without having been made from it.
  let inputs = others.filter(
    (column) => ["measure", "dimension", "flag"].includes(column.role) && !copies.includes(column),
  );
  // Drops each suspect that the others can do without. Trying them by halves spares a wide table a test for each.
  const fewest = (needed: FrameColumn[], suspects: FrameColumn[]): FrameColumn[] => {
    const dropped = new Set(suspects);
    const without = needed.filter((column) => !dropped.has(column));
    if (without.length > 0 && implied.explains(target, without)) return without;
    const half = suspects.length >> 1;
    return half === 0 ? needed : fewest(fewest(needed, suspects.slice(0, half)), suspects.slice(half));
  };
  while (inputs.length > 0 && implied.explains(target, inputs)) {
    const needed = fewest(inputs, inputs);
    leaks.push(leak(needed, "identity"));
    inputs = inputs.filter((column) => !needed.includes(column));
    await context.runner.pause();
  }
  return leaks;
}

async function strongLeaks(context: PassContext, { target, levels, links }: TargetLinks): Promise<Leak[]> {
  const suspects = [...links].filter(([{ isClock }, { strength }]) => !isClock && strength >= LEAST_PROBED_STRENGTH);
  const tasks = suspects.map(([feature]) => ({ target, levels, features: [feature] }));
  const [fits, independence] = await Promise.all([
    probe(context, tasks, "thorough"),
    independenceAmong(context, [target]),
  ]);
  // Any series that drifts as the target does explains as much of it as the row before.
  const least = Math.max(
    isTwoValued(target) ? LEAST_EXPLAINED_OF_TWO : LEAST_EXPLAINED,
    1 - (1 - independence.persistenceOf(target)) / 2,
  );
  return suspects.flatMap(([{ column }, { measure, value, score }], at) => {
    const verdict = verdictOf(tasks[at], fits[at]);
    // Bins cost a little of a straight line.
    const explained = Math.max(verdict.explained, measure === "pearson" && verdict.explained > 0.5 ? value * value : 0);
    const leaks = explained >= least && beatsChance(verdict.logTail, links.size);
    return leaks ? [{ columns: [column], rows: score.rows, details: { by: "strength", explained } as const }] : [];
  });
}

function presenceFlags({ frame }: PassContext, target: Variable): Variable[] {
  const gappy = frame.columns.filter(
    (column) => column !== target.column && column.usable.missing > 0 && column.usable.present > 0,
  );
  return gappy.sort(byContent).map(presenceOf);
}

async function ruleLeaks(context: PassContext, { target, links }: TargetLinks, flags: Variable[]): Promise<Leak[]> {
  if (!target.grouped) return [];
  // Of three or more classes, one is often plain to see by honest means.
  const features = isTwoValued(target) ? [...links.keys()].filter(({ isClock }) => !isClock) : [];
  const { rules } = await findRules(
    context,
    [...flags, ...features].map((feature) => ({ target, features: [feature] })),
    1,
  );
  return rules.flatMap(({ question: { level }, terms, inside }): Leak[] => {
    const [{ variable, code, rest }] = terms;
    const [confidence, recall] = [meanOf(inside), inside.sum / (inside.sum + rest.sum)];
    const isFlag = flags.includes(variable);
    const leastRecall = isFlag ? LEAST_PRESENCE_RECALL : LEAST_RULE_RECALL;
    const isTelling = levelShare(target, level) <= (isFlag ? MOST_LEAKED_SHARE : 0.5) || recall >= NEARLY_ALL;
    if (confidence < LEAST_CONFIDENCE || recall < leastRecall || !isTelling) return [];
    const gives = { value: levelCell(target, level), confidence, recall };
    const details: LeakDetails = isFlag
      ? { by: "missingness", whenMissing: code === 1, gives }
      : { by: "rule", when: conditionsOf(terms, (at) => target.codes[at] === level), gives };
    return [{ columns: [variable.column], rows: inside.rows + rest.rows, details }];
  });
}

async function missingnessLeaks(context: PassContext, { target }: TargetLinks, flags: Variable[]): Promise<Leak[]> {
  const links = await linksOf(
    context,
    flags.map((flag) => [flag, target]),
  );
  return links.flatMap(({ strength, logTail, score }, at) => {
    const explained = strength * strength;
    const leaks = explained >= LEAST_EXPLAINED && beatsChance(logTail(1), flags.length);
    return leaks
      ? [{ columns: [flags[at].column], rows: score.rows, details: { by: "missingness", explained } as const }]
      : [];
  });
}

/** One leak for each column, by the plainest of its causes. Get them with `context.once`. */
export async function findLeaks(context: PassContext): Promise<Leak[]> {
  const linked = await context.once(targetLinks);
  const searches = [structuralLeaks(context, context.target as FrameColumn)];
  if (linked) {
    const flags = presenceFlags(context, linked.target);
    searches.push(
      ruleLeaks(context, linked, flags),
      missingnessLeaks(context, linked, flags),
      strongLeaks(context, linked),
    );
  }
  const named = new Set<FrameColumn>();
  return (await Promise.all(searches)).flat().filter(({ columns }) => {
    const isNew = columns.some((column) => !named.has(column));
    for (const column of columns) named.add(column);
    return isNew;
  });
}
