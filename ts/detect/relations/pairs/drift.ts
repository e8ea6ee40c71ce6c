// Rows that follow each other in time are not independent, and any two series that drift look related.
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import { beatsChance, logCorrelationTail } from "../../stats/tails.js";
import { type KernelVariable, Message, NO_VALUES, type Variable } from "../variables.js";
import { isCorrelation, type Link, type Pair } from "./score.js";

const followTime = defineKernel<
  { variables: KernelVariable[]; pairs: Uint32Array },
  { persistence: Float64Array; changes: Float64Array }
>("follow_time");

/** Under this product of two persistences, time accounts for little of a link. */
const LEAST_SHARED_PERSISTENCE = 0.1;

/** With no time axis the rows' own order stands in, but only for measures that creep as a series does. */
const LEAST_CREEP = 0.9;

/** The changes of two series that are truly linked correlate at least this much. */
const LEAST_CHANGE_CORRELATION = 0.15;

async function follow({ frame, runner }: PassContext, variables: readonly Variable[], pairs: readonly Pair[]) {
  const codes = frame.time?.index.sample.codes ?? Uint16Array.from(frame.sampleRows, (_, at) => at + 1);
  const message = new Message();
  message.position({ codes, values: NO_VALUES, ordered: true, grouped: false });
  message.positions(variables);
  const found = await runner.run(followTime, { pairs: message.positions(pairs.flat()), variables: message.variables });
  return {
    changes: found.changes,
    persistenceOf: (variable: Variable) => found.persistence[message.position(variable)],
  };
}

export interface Persistence {
  /** How much a row resembles the one before it in time, from 0 to 1. */
  of(variable: Variable): number;
  /** The share of the rows that count as independent evidence of a link between two variables (Bartlett, 1935). */
  independentShare(a: Variable, b: Variable): number;
}

export async function persistenceAmong(context: PassContext, variables: readonly Variable[]): Promise<Persistence> {
  const hasTime = context.frame.time !== undefined;
  const followed = variables.filter(({ grouped, column }) => hasTime || (!grouped && !column.usable.sorted));
  const persistences = new Map<Variable, number>();
  if (followed.length > 0) {
    const { persistenceOf } = await follow(context, followed, []);
    for (const variable of followed) persistences.set(variable, persistenceOf(variable));
  }
  const of = (variable: Variable): number => {
    const persistence = persistences.get(variable) ?? 0;
    return persistence > (hasTime ? 0 : LEAST_CREEP) ? persistence : 0;
  };
  return { of, independentShare: (a, b) => (1 - of(a) * of(b)) / (1 + of(a) * of(b)) };
}

/** The links that beat chance once time is allowed for. Two series must also change together from row to row. */
export async function beyondChance(context: PassContext, links: readonly Link[], tried: number): Promise<Link[]> {
  const strong = links.filter((link) => beatsChance(link.logTail(1), tried));
  const persistence = await persistenceAmong(
    context,
    strong.flatMap(({ from, to }) => [from, to]),
  );
  const isSeries = (link: Link): boolean =>
    isCorrelation(link) && persistence.of(link.from) * persistence.of(link.to) > LEAST_SHARED_PERSISTENCE;
  const series = strong.filter(isSeries);
  const changes =
    series.length > 0
      ? (
          await follow(
            context,
            [],
            series.map(({ from, to }) => [from, to]),
          )
        ).changes
      : [];
  const changeTogether = new Set(
    series.filter(({ value, score }, at) => {
      const along = changes[at] * Math.sign(value);
      // Neighbouring changes share a row, which leaves two thirds of them independent.
      return (
        along >= LEAST_CHANGE_CORRELATION && beatsChance(logCorrelationTail(along, (score.rows * 2) / 3), series.length)
      );
    }),
  );
  return strong.filter((link) =>
    isSeries(link)
      ? changeTogether.has(link)
      : beatsChance(link.logTail(persistence.independentShare(link.from, link.to)), tried),
  );
}
