// Counts the few links that are reported on every row, where their measure needs no ranks and the table is not huge.
import type { Codes } from "../../../column/chunk.js";
import { type NumberColumn, numberColumn } from "../../../column/kernel-column.js";
import type { NumberCol } from "../../../column/typed-col.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import type { Variable } from "../variables.js";
import type { Link } from "./score.js";

/** Rust's `Recount`, which documents the fields. */
export interface Recount {
  rows: number;
  value: number;
  counts: Uint32Array;
  means: Float64Array;
}

interface Side {
  numbers?: NumberColumn;
  codes?: Codes;
  levels: number;
}

const recountPairs = defineKernel<{ sides: Side[]; pairs: Uint32Array }, Recount[]>("recount_pairs");

/** Links times rows, for all findings together. */
const MOST_ROWS = { quick: 0, standard: 2_000_000, deep: 32_000_000 };
const MOST_CROSSTAB_CELLS = 65_536;

function isCountable({ from, to, measure }: Link): boolean {
  const [a, b] = [from.column.usable, to.column.usable];
  if (a.infinite + b.infinite > 0) return false;
  return measure === "cramers-v"
    ? a.distinct * b.distinct <= MOST_CROSSTAB_CELLS
    : measure === "pearson" || measure === "eta";
}

const sideOf = async ({ column: { usable } }: Variable, isCoded: boolean): Promise<Side> =>
  isCoded
    ? { codes: await usable.codes(), levels: usable.distinct }
    : { numbers: numberColumn(usable.column as NumberCol), levels: 0 };

async function recountTree({ runner }: PassContext, tree: readonly Link[]): Promise<Recount[] | undefined> {
  const variables = [...new Set(tree.flatMap(({ from, to }) => [from, to]))];
  const isCoded = (variable: Variable): boolean =>
    tree.some(({ from, measure }) => measure === "cramers-v" || (measure === "eta" && from === variable));
  const sides = await Promise.all(variables.map((variable) => sideOf(variable, isCoded(variable))));
  const pairs = Uint32Array.from(tree.flatMap(({ from, to }) => [variables.indexOf(from), variables.indexOf(to)]));
  const recounts = await runner.run(recountPairs, { sides, pairs });
  // The squares of values near the largest float overflow.
  return recounts.every(({ value }) => Math.abs(value) > 0) ? recounts : undefined;
}

/** For each finding's links, their counts on all rows, unless the sample has every row or they are too dear. */
export function recountLinks(context: PassContext, trees: readonly Link[][]): Promise<(Recount[] | undefined)[]> {
  const { rowCount, sampleRows } = context.frame;
  let affordable = rowCount > sampleRows.length ? MOST_ROWS[context.budget] / rowCount : 0;
  return Promise.all(
    trees.map((tree) => {
      if (tree.length > affordable || !tree.every(isCountable)) return undefined;
      affordable -= tree.length;
      return recountTree(context, tree);
    }),
  );
}
