// Rows are not always independent evidence. Any two series that drift look related, and so do any two attributes of a
// few customers once they are repeated on every order.

import type { Frame, FrameColumn } from "../../../frame/frame.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import { beatsChance, logCorrelationTail } from "../../stats/tails.js";
import { searchDependencies } from "../../structure/dependencies/search-dependencies.js";
import { impliedLinks } from "../../structure/implied-links.js";
import { inShares } from "../message.js";
import { type KernelVariable, NO_VALUES, type Variable } from "../variables.js";
import { isCorrelation, type Link, type Pair } from "./score.js";

/** Rust's `Drift`. */
interface Drift {
  persistence: Float64Array;
  changes: Float64Array;
}

const followTime = defineKernel<
  { time: KernelVariable; variables: KernelVariable[]; pairs: Uint32Array; spans: Uint32Array },
  Drift
>("follow_time");

/** Under this product of two persistences, time accounts for little of a link. */
const LEAST_SHARED_PERSISTENCE = 0.1;

/** With no time axis the rows' own order stands in, but only for measures that creep as a series does. */
const LEAST_CREEP = 0.9;

/** A series this smooth is the date in disguise, and whatever changes with time is a curve of it. */
const CLOCK_LIKE = 0.995;

/** The changes of two series that are truly linked correlate at least this much. */
const LEAST_CHANGE_CORRELATION = 0.15;

/** Changes are taken from one row to the next, and over a span that lets slower moves show. */
const spansIn = ({ sampleRows }: Frame): Uint32Array => Uint32Array.of(1, Math.ceil(Math.sqrt(sampleRows.length) / 2));

function timeOrder({ frame }: PassContext): KernelVariable {
  const codes = frame.time?.index.sample.codes ?? new Uint16Array(frame.sampleRows.length);
  if (!frame.time) for (let at = 0; at < codes.length; at++) codes[at] = at + 1;
  return { codes, values: NO_VALUES, ordered: true, grouped: false };
}

const follow = (context: PassContext, variables: KernelVariable[], pairs: number[]): Promise<Drift> =>
  context.runner.run(followTime, {
    time: context.once(timeOrder),
    variables,
    pairs: new Uint32Array(pairs),
    spans: spansIn(context.frame),
  });

/** Measures a variable once, however many detectors ask. Get it with `context.once`. */
function persistenceFinder(context: PassContext): (variables: Variable[]) => Promise<number[]> {
  const known = new Map<Variable, Promise<number>>();
  return (variables) => {
    const unknown = variables.filter((variable) => !known.has(variable));
    const found = inShares(
      context,
      unknown,
      (variable, message) => message.ranksOf(variable),
      async (_, sent) => [...(await follow(context, sent, [])).persistence],
    );
    for (const [at, variable] of unknown.entries())
      known.set(
        variable,
        found.then((all) => all[at]),
      );
    return Promise.all(variables.map((variable) => known.get(variable) as Promise<number>));
  };
}

export interface Independence {
  /** How much a row resembles the one before it in time, from 0 to 1. */
  persistenceOf(variable: Variable): number;
  /** Under 1 where one column fixes both: how many values it has, as a share of the sampled rows. */
  unrepeatedShare(a: Variable, b: Variable): number;
  /** The share of the rows that count as independent evidence of a link between two variables. */
  independentShare(a: Variable, b: Variable): number;
}

async function repeatsAmong(context: PassContext): Promise<Independence["unrepeatedShare"]> {
  const [{ rules }, implied] = await Promise.all([context.once(searchDependencies), context.once(impliedLinks)]);
  const owners = [...new Set(rules.flatMap(({ inputs }) => (inputs.length === 1 ? inputs : [])))];
  const known = new Map<FrameColumn, FrameColumn[]>();
  const ownersOf = ({ column }: Variable): FrameColumn[] => {
    if (!known.has(column))
      known.set(
        column,
        owners.filter((owner) => implied.explains(column, [owner])),
      );
    return known.get(column) as FrameColumn[];
  };
  const shareOf = ({ usable }: FrameColumn): number => 1 / (usable.concentration.hhi * usable.sample.codes.length);
  return (a, b) =>
    Math.min(
      1,
      ...ownersOf(a)
        .filter((owner) => ownersOf(b).includes(owner))
        .map(shareOf),
    );
}

export async function independenceAmong(context: PassContext, variables: readonly Variable[]): Promise<Independence> {
  const hasTime = context.frame.time !== undefined;
  const followed = [...new Set(variables)].filter(
    ({ grouped, column }) => hasTime || (!grouped && !column.usable.sorted),
  );
  const [persistence, unrepeatedShare] = await Promise.all([
    context.once(persistenceFinder)(followed),
    context.once(repeatsAmong),
  ]);
  const persistences = new Map(followed.map((variable, at) => [variable, persistence[at]]));
  const persistenceOf = (variable: Variable): number => {
    const found = persistences.get(variable) ?? 0;
    return found > (hasTime ? 0 : LEAST_CREEP) ? found : 0;
  };
  const independentShare = (a: Variable, b: Variable): number => {
    // Bartlett's formula for two series.
    const both = persistenceOf(a) * persistenceOf(b);
    return Math.min((1 - both) / (1 + both), unrepeatedShare(a, b));
  };
  return { persistenceOf, unrepeatedShare, independentShare };
}

const sidesOf = ({ from, to }: Link): Pair => [from, to];

async function changingTogether(context: PassContext, series: readonly Link[]): Promise<Set<Link>> {
  const spans = spansIn(context.frame);
  const changes = await inShares(
    context,
    series,
    ({ from, to }, message) => [message.ranksOf(from), message.ranksOf(to)],
    async (share, variables) => {
      const found = (await follow(context, variables, share.flat())).changes;
      return share.map((_, at) => found.subarray(at * spans.length));
    },
  );
  const changesTogether = ({ value, score }: Link, at: number): boolean =>
    spans.some((span, place) => {
      const along = changes[at][place] * Math.sign(value);
      // Changes that overlap are not independent.
      const logTail = logCorrelationTail(along, score.rows / (span + 0.5));
      return along >= LEAST_CHANGE_CORRELATION && beatsChance(logTail, series.length * spans.length);
    });
  return new Set(series.filter(changesTogether));
}

/** The links that beat chance once time and repeats are allowed for. Two series must also change together. */
export async function beyondChance(context: PassContext, links: readonly Link[], tried: number): Promise<Link[]> {
  const strong = links.filter((link) => beatsChance(link.logTail(1), tried));
  const { persistenceOf, unrepeatedShare, independentShare } = await independenceAmong(
    context,
    strong.flatMap(sidesOf),
  );
  const isSeries = (link: Link): boolean =>
    isCorrelation(link) && persistenceOf(link.from) * persistenceOf(link.to) > LEAST_SHARED_PERSISTENCE;
  const together = await changingTogether(context, strong.filter(isSeries));
  return strong.filter((link) => {
    if (link.measure === "xi" && persistenceOf(link.from) >= CLOCK_LIKE) return false;
    const share = (isSeries(link) ? unrepeatedShare : independentShare)(link.from, link.to);
    return (together.has(link) || !isSeries(link)) && beatsChance(link.logTail(share), tried);
  });
}
