// Rows that follow each other in time are not independent, and any two series that drift look related.
import type { Frame } from "../../../frame/frame.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import { beatsChance, logCorrelationTail } from "../../stats/tails.js";
import { type KernelVariable, Message, NO_VALUES, type Variable } from "../variables.js";
import { isCorrelation, type Link, type Pair } from "./score.js";

/** Rust's `Drift`. */
interface Drift {
  persistence: Float64Array;
  changes: Float64Array;
}

const followTime = defineKernel<{ variables: KernelVariable[]; pairs: Uint32Array; spans: Uint32Array }, Drift>(
  "follow_time",
);

/** Under this product of two persistences, time accounts for little of a link. */
const LEAST_SHARED_PERSISTENCE = 0.1;

/** With no time axis the rows' own order stands in, but only for measures that creep as a series does. */
const LEAST_CREEP = 0.9;

/** The changes of two series that are truly linked correlate at least this much. */
const LEAST_CHANGE_CORRELATION = 0.15;

/** Changes are taken from one row to the next, and over a span that lets slower moves show. */
const spansIn = ({ sampleRows }: Frame): Uint32Array => Uint32Array.of(1, Math.ceil(Math.sqrt(sampleRows.length) / 2));

/** `persistence` follows `variables`, which must all differ. */
async function follow(
  { frame, runner }: PassContext,
  variables: readonly Variable[],
  pairs: readonly Pair[],
): Promise<Drift> {
  if (variables.length + pairs.length === 0) return { persistence: NO_VALUES, changes: NO_VALUES };
  const codes = frame.time?.index.sample.codes ?? Uint16Array.from(frame.sampleRows.keys(), (at) => at + 1);
  const message = new Message();
  message.positions([{ codes, values: NO_VALUES, ordered: true, grouped: false }, ...variables]);
  const request = { pairs: message.positions(pairs.flat()), variables: message.variables, spans: spansIn(frame) };
  const { persistence, changes } = await runner.run(followTime, request);
  return { persistence: persistence.subarray(1), changes };
}

export interface Persistence {
  /** How much a row resembles the one before it in time, from 0 to 1. */
  of(variable: Variable): number;
  /** The share of the rows that count as independent evidence of a link between two variables (Bartlett, 1935). */
  independentShare(a: Variable, b: Variable): number;
}

export async function persistenceAmong(context: PassContext, variables: readonly Variable[]): Promise<Persistence> {
  const hasTime = context.frame.time !== undefined;
  const followed = [...new Set(variables)].filter(
    ({ grouped, column }) => hasTime || (!grouped && !column.usable.sorted),
  );
  const { persistence } = await follow(context, followed, []);
  const persistences = new Map(followed.map((variable, at) => [variable, persistence[at]]));
  const of = (variable: Variable): number => {
    const found = persistences.get(variable) ?? 0;
    return found > (hasTime ? 0 : LEAST_CREEP) ? found : 0;
  };
  return { of, independentShare: (a, b) => (1 - of(a) * of(b)) / (1 + of(a) * of(b)) };
}

const sidesOf = ({ from, to }: Link): Pair => [from, to];

async function changingTogether(context: PassContext, series: readonly Link[]): Promise<Set<Link>> {
  const spans = spansIn(context.frame);
  const { changes } = await follow(context, [], series.map(sidesOf));
  const changesTogether = ({ value, score }: Link, at: number): boolean =>
    spans.some((span, place) => {
      const along = changes[at * spans.length + place] * Math.sign(value);
      // Changes that overlap are not independent.
      const logTail = logCorrelationTail(along, score.rows / (span + 0.5));
      return along >= LEAST_CHANGE_CORRELATION && beatsChance(logTail, series.length * spans.length);
    });
  return new Set(series.filter(changesTogether));
}

/** The links that beat chance once time is allowed for. Two series must also change together. */
export async function beyondChance(context: PassContext, links: readonly Link[], tried: number): Promise<Link[]> {
  const strong = links.filter((link) => beatsChance(link.logTail(1), tried));
  const { of, independentShare } = await persistenceAmong(context, strong.flatMap(sidesOf));
  const isSeries = (link: Link): boolean =>
    isCorrelation(link) && of(link.from) * of(link.to) > LEAST_SHARED_PERSISTENCE;
  const together = await changingTogether(context, strong.filter(isSeries));
  return strong.filter((link) =>
    isSeries(link) ? together.has(link) : beatsChance(link.logTail(independentShare(link.from, link.to)), tried),
  );
}
