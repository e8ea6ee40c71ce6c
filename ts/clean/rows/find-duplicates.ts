import { chunked } from "../../column/chunked.js";
import { isNumberCol, nullCol, type TypedCol } from "../../column/typed-col.js";
import { earlierRows, laterRows, type Ties, tiedRows } from "../../detect/structure/recount/tied-rows.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { takeRows } from "../../index/take-rows.js";
import { warningText } from "../audit/audit-wording.js";
import type { Work } from "../work.js";
import { dooming } from "./drop-rows.js";
import { flagsAt } from "./flags.js";

const DEFAULT_THRESHOLD = 0.1;

/** Numbers are indexed already, and a dictionary nearly is. */
const isQuickToIndex = (column: TypedCol): boolean =>
  isNumberCol(column) || column.chunks.every(({ indices }) => indices);

/** Long text is compared only in the rows that the other columns leave tied. */
async function tiesAmong(columns: readonly TypedCol[], { indexOf, runner }: Work): Promise<Ties> {
  const tied = async (some: readonly TypedCol[]): Promise<Ties> =>
    tiedRows(await Promise.all(some.map(indexOf)), runner);
  const [quick, slow] = [columns.filter(isQuickToIndex), columns.filter((column) => !isQuickToIndex(column))];
  if (quick.length === 0 || slow.length === 0) return tied(columns);
  const coarse = await tied(quick);
  if (coarse.repeats === 0) return coarse;
  const groups: TypedCol = { kind: "I64", storage: "owned", ...chunked([{ values: coarse.firsts }]) };
  const fine = await tied([groups, ...(await Promise.all(slow.map((text) => takeRows(text, coarse.rows, runner))))]);
  const inTable = (places: Uint32Array): Uint32Array => places.map((place) => coarse.rows[place]);
  return { rows: inTable(fine.rows), firsts: inTable(fine.firsts), repeats: fine.repeats };
}

/** The rows to drop, were duplicates dropped. Empty rows that are on their way out are not among them. */
async function repeatedRows(work: Work): Promise<Uint32Array> {
  const { rowCount, doomedRows, options } = work;
  const compared = work.columns.filter(({ isCompared }) => isCompared).map(({ typed }) => typed);
  // Those that were dropped as empty are equal in every row.
  if (compared.length === 0) compared.push(nullCol(rowCount));
  const doomed = doomedRows.length > 0 ? flagsAt(rowCount, doomedRows) : undefined;
  if (doomed) compared.push(doomed);
  const rows = (options.duplicateKeep === "last" ? earlierRows : laterRows)(await tiesAmong(compared, work));
  const flags = doomed?.chunks[0].values;
  return flags ? rows.filter((row) => flags[row] === 0) : rows;
}

/** Counts the duplicate rows, and marks them if they are to be dropped. */
export async function findDuplicates(work: Work): Promise<Work> {
  const { dropDuplicates, duplicateThreshold: threshold = DEFAULT_THRESHOLD, duplicateRatioAction } = work.options;
  const rows = await repeatedRows(work);
  const share = rows.length / (work.rowCount - work.doomedRows.length);
  const warnings =
    share > threshold ? [{ kind: "duplicate-ratio", count: rows.length, share, threshold } as const] : [];
  if (warnings.length > 0 && duplicateRatioAction === "error") {
    const message = `${warningText(warnings[0])} Check the export or join that made the table, or raise the threshold.`;
    throw new TabsightError("DUPLICATE_RATIO", message, { option: "duplicateThreshold" });
  }
  const counted = { ...work, duplicatesDetected: rows.length, warnings: [...work.warnings, ...warnings] };
  return dropDuplicates ? dooming(counted, "dropDuplicates", rows) : counted;
}
