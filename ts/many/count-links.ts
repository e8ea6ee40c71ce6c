import { chunked, sliceChunked } from "../column/chunked.js";
import { type NumberColumn, numberColumn, type TextColumn, textColumn } from "../column/kernel-column.js";
import { isNumberCol, rowCountOf, type TypedCol } from "../column/typed-col.js";
import { MOST_EXAMPLE_ROWS } from "../detect/finding.js";
import { groupBy } from "../detect/group-by.js";
import { sampleRows } from "../index/sample-rows.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import type { Candidate } from "./candidates.js";
import { comparable, type Side } from "./keys.js";

export interface LinkCount {
  /** The child's rows in which every column is present, and those of them that no parent has. */
  rows: number;
  orphans: number;
  orphanRows: Uint32Array;
  /** The parent's rows that have a child. */
  usedParents: number;
  /** Within one table: the rows from which following the link never ends. */
  loopingRows: number;
}

type Part = { numbers: NumberColumn } | { text: TextColumn };

const count = defineKernel<{ parent: Part[]; children: Part[][]; sameTable: boolean; limit: number }, LinkCount[]>(
  "count_links",
  "links",
);

/** A glance reads this many short runs of rows, spread over the table. */
const GLANCED_RUNS = 16;
const ROWS_PER_RUN = 8;
export const GLANCED_ROWS = GLANCED_RUNS * ROWS_PER_RUN;

function glanceAt(column: TypedCol): TypedCol {
  const runs = sampleRows(Math.floor(rowCountOf(column) / ROWS_PER_RUN), GLANCED_RUNS);
  const chunks = Array.from(runs).flatMap(
    (run) => sliceChunked<TypedCol["chunks"][number]>(column, run * ROWS_PER_RUN, (run + 1) * ROWS_PER_RUN).chunks,
  );
  return { ...column, ...chunked(chunks) } as TypedCol;
}

const partOf = (column: TypedCol): Part =>
  isNumberCol(column) ? { numbers: numberColumn(column) } : { text: textColumn(column) };

const columnsOf = ({ columns }: Side, other: Side): TypedCol[] =>
  columns.map((column, part) => comparable(column, other.columns[part]).column);

/** Counts candidates of one parent, on all their rows or at a glance. */
export async function countLinks(candidates: readonly Candidate[], rows: "all" | "glance", runner: Runner) {
  const isOwn = ({ child, parent }: Candidate): boolean => rows === "all" && child.table === parent.table;
  // A call indexes the parent once, as text or as numbers. Whole children come one table at a time, to bound memory.
  const batchOf = ({ child, parent }: Candidate): string =>
    JSON.stringify([columnsOf(parent, child).map(isNumberCol), rows === "all" && child.table.name]);
  const batches = groupBy(candidates, batchOf).map(async (batch) => {
    const [first] = batch;
    const children = batch.map(({ child, parent }) => columnsOf(child, parent));
    const counts = await runner.run(count, {
      parent: columnsOf(first.parent, first.child).map(partOf),
      children: children.map((columns) => columns.map((column) => partOf(rows === "all" ? column : glanceAt(column)))),
      sameTable: isOwn(first),
      limit: MOST_EXAMPLE_ROWS,
    });
    return batch.map((candidate, at) => ({ ...candidate, ...counts[at] }));
  });
  return (await Promise.all(batches)).flat();
}
