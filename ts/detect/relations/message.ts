// How variables travel to the kernels: each once in a call, and with its values only where they are read.
import type { PassContext } from "../detector.js";
import { type KernelVariable, NO_VALUES, type Variable } from "./variables.js";

/** A kernel needs some 30 bytes for a cell, so this bounds a job's memory however wide the table is. */
const MOST_CELLS = 2_000_000;

/** The variables of one kernel call. */
export class Message {
  readonly variables: KernelVariable[] = [];
  readonly #positions = new Map<KernelVariable, number>();

  /** Adds a variable's codes, and gives its position. */
  ranksOf(variable: KernelVariable | Variable): number {
    let position = this.#positions.get(variable);
    if (position === undefined) {
      const { codes, ordered, grouped } = variable;
      // A kernel leaves out the infinities, which it knows by their values.
      const values = "column" in variable && variable.column.usable.infinite > 0 ? variable.values : NO_VALUES;
      position = this.variables.push({ codes, values, ordered, grouped }) - 1;
      this.#positions.set(variable, position);
    }
    return position;
  }

  /** The same, with its values too. */
  valuesOf(variable: KernelVariable): number {
    const position = this.ranksOf(variable);
    this.variables[position].values = variable.values;
    return position;
  }

  ranksOfAll(variables: readonly KernelVariable[]): Uint32Array {
    return new Uint32Array(variables.map((variable) => this.ranksOf(variable)));
  }
}

/** Runs a job for each worker's share of the items, and gives a result for each item. `pack` fills a job's message. */
export async function inShares<Item, Packed, Result>(
  { frame, runner }: PassContext,
  items: readonly Item[],
  pack: (item: Item, message: Message) => Packed,
  run: (share: Packed[], variables: KernelVariable[]) => Promise<Result[]>,
): Promise<Result[]> {
  const mostItems = Math.ceil(items.length / runner.width);
  const mostVariables = MOST_CELLS / frame.sampleRows.length;
  const jobs = [];
  for (let next = 0; next < items.length; ) {
    const message = new Message();
    const share: Packed[] = [];
    while (next < items.length && share.length < mostItems && message.variables.length < mostVariables) {
      share.push(pack(items[next++], message));
    }
    jobs.push(run(share, message.variables));
  }
  return (await Promise.all(jobs)).flat(1) as Result[];
}
