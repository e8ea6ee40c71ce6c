import type { Frame, FrameColumn } from "../../frame/frame.js";
import { type Draft, defineDetector, notApplicable, type PassContext, type PassResult } from "../detector.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { beatsChance, logPoissonTail } from "../stats/tails.js";
import { countOf, showCount } from "../wording.js";
import { expectedTies } from "./collisions.js";
import { duplicateTies } from "./duplicate-count.js";
import { rawIndexes } from "./indexes.js";
import { compositeKeys } from "./keys/composite-keys.js";
import { beyond } from "./pass-coverage.js";
import { laterRows, type Ties, tiedRows, tieExamples } from "./recount/tied-rows.js";
import { areCoincidences } from "./repeats/are-coincidences.js";
import { differingColumns } from "./repeats/differing-columns.js";

/** The one column is the one that differs. `rows` is all of them, and `exceptions` is 0. */
export interface NearDuplicateRowsEvidence {
  /** Distinct rows, minus the rows that are distinct without that column. */
  count: number;
  /** The other columns, in all of which the rows agree. */
  agreeingColumns: number;
}

const FEWEST_COLUMNS = 4;
const MOST_RECOUNTS = 3;
/** More repeats than this are the table's design, such as one row for each of an entity's measurements. */
const MOST_SHARE = 0.15;
/** The repeats must be this many times those of independent columns. */
const LEAST_EXCESS = 20;

const otherColumns = ({ allColumns }: Frame, left: FrameColumn): FrameColumn[] =>
  allColumns.filter((column) => column !== left);

/** Leaves out the exact duplicates, and then the rows that have nothing left to repeat. */
function beyondDuplicates({ rows, firsts }: Ties, duplicates: Ties): Ties {
  const rowCount = (rows.at(-1) ?? 0) + 1;
  const [isCopy, isRepeated] = [new Uint8Array(rowCount), new Uint8Array(rowCount)];
  for (const row of laterRows(duplicates)) isCopy[row] = 1;
  let repeats = 0;
  for (let at = 0; at < rows.length; at++) {
    if (rows[at] === firsts[at] || isCopy[rows[at]]) continue;
    isRepeated[firsts[at]] = 1;
    repeats++;
  }
  const isKept = (_: number, at: number): boolean => isRepeated[firsts[at]] === 1 && !isCopy[rows[at]];
  return { rows: rows.filter(isKept), firsts: firsts.filter(isKept), repeats };
}

async function drafts(column: FrameColumn, context: PassContext): Promise<Draft<NearDuplicateRowsEvidence>[]> {
  const { frame, runner } = context;
  const { rowCount } = frame;
  const others = otherColumns(frame, column);
  const expected = expectedTies(rawIndexes(others), rowCount);
  if (LEAST_EXCESS * expected > MOST_SHARE * rowCount) return [];
  const [ties, duplicates] = await Promise.all([tiedRows(rawIndexes(others), runner), context.once(duplicateTies)]);
  const count = ties.repeats - duplicates.repeats;
  const isExcess = count >= LEAST_EXCESS * expected && beatsChance(logPoissonTail(count, expected), others.length);
  if (!isExcess || count > MOST_SHARE * rowCount) return [];
  const repeated = beyondDuplicates(ties, duplicates);
  if (await areCoincidences(repeated, ties, others, context)) return [];
  const exampleRows = tieExamples(repeated, MOST_EXAMPLE_ROWS);
  const evidence = { rows: rowCount, exceptions: 0, exampleRows, count, agreeingColumns: others.length };
  const isRenumbered = column.role === "identifier" || column.role === "row-number";
  return [{ columns: [column], severity: "warning", score: isRenumbered ? 70 : 62, basis: "exact", evidence }];
}

export const nearDuplicateRows = defineDetector<"near-duplicate-rows", NearDuplicateRowsEvidence>({
  id: "near-duplicate-rows",
  summary: "Rows repeat but for one column, as a record that was entered twice does",
  budget: "standard",

  async run(context): Promise<PassResult<NearDuplicateRowsEvidence>> {
    const { frame } = context;
    const varying = frame.allColumns.filter(({ raw }) => raw.distinct + Math.sign(raw.missing) > 1);
    if (varying.length < FEWEST_COLUMNS) return notApplicable(`fewer than ${FEWEST_COLUMNS} columns vary`);
    const [candidates, { keys }] = await Promise.all([differingColumns(varying, context), context.once(compositeKeys)]);
    if (!candidates) return notApplicable("so few rows are possible that many are alike by chance");
    // Rows that differ in a part of the natural key are about different things.
    const differing = candidates.filter(
      (column) => frame.columns.includes(column) && !keys[0]?.columns.includes(column),
    );
    const found = await Promise.all(differing.slice(0, MOST_RECOUNTS).map((column) => drafts(column, context)));
    const columnsLeftOut = beyond(differing.length, MOST_RECOUNTS);
    return {
      findings: found.flat(),
      coverage: columnsLeftOut > 0 ? { status: "capped", counts: { columnsLeftOut } } : undefined,
    };
  },

  claim: ({ columns: [column], evidence: { count, rows, agreeingColumns } }) =>
    `${showCount(count)} of ${countOf(rows, "row")} ${count === 1 ? "repeats" : "repeat"} an earlier row except for ${column}: ` +
    `the other ${showCount(agreeingColumns)} columns are the same.`,

  async rows(request) {
    const others = rawIndexes(otherColumns(request.frame, request.columns[0]));
    return beyondDuplicates(await tiedRows(others, request.runner), await duplicateTies(request)).rows;
  },
});
