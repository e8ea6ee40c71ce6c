import { columnType, isStrCol, type StrCol, type TypedCol } from "../../column/typed-col.js";
import { withoutUndefined } from "../../errors/without-undefined.js";
import type { Runner } from "../../pool/runner.js";
import type { ReaderNotes } from "../raw-table.js";
import type { ReadOptions } from "../read-options.js";
import { declaredMissing } from "./column-plan.js";
import { settleConventions } from "./conventions.js";
import type { DraftColumn, DraftTable } from "./draft-table.js";
import { joinedColumn } from "./joined-column.js";
import { whereNaIsCode, withMissing } from "./missing-text.js";
import { MISSING_IN_TEXT, USUAL_MISSING, unionOf } from "./readings.js";

export interface FinishedColumns {
  columns: { name: string; typed: TypedCol }[];
  /** The choices made about values. */
  read: Pick<ReadOptions, "decimal" | "dayFirst" | "yearFirst" | "missing" | "types">;
  notes: ReaderNotes;
}

function spellingsMet({ parts }: DraftColumn, typed: TypedCol): string[] {
  const met = unionOf(parts, "spellings");
  return (isStrCol(typed) ? MISSING_IN_TEXT : USUAL_MISSING).filter((_, position) => met & (1 << position));
}

interface FormatHints {
  /** It hints at the decimal mark. */
  delimiter?: string;
  /** Gives a column a type that only its format knows. */
  refine?(name: string, column: TypedCol): TypedCol;
}

/** Settles every column's type and its missing cells. */
export async function finishColumns(
  table: DraftTable,
  runner: Runner,
  { delimiter, refine = (_, column) => column }: FormatHints,
): Promise<FinishedColumns> {
  const { conventions, notes } = await settleConventions(table, delimiter);
  const lengths = table.blocks.map(({ rowCount }) => rowCount);
  const drafts = table.columns.map((column) => {
    const typed = joinedColumn(column.parts, lengths, column.plan);
    return { name: column.name, own: column.plan.missing, typed, met: spellingsMet(column, typed), keepsNa: false };
  });

  const withNa = drafts.filter(({ typed, met }) => isStrCol(typed) && met.includes("NA"));
  const verdicts = await whereNaIsCode(
    withNa.map(({ typed }) => typed as StrCol),
    runner,
  );
  for (const draft of withNa.filter((_, position) => verdicts[position])) {
    draft.met = draft.met.filter((spelling) => spelling !== "NA");
    draft.keepsNa = true;
  }
  const columns = await Promise.all(
    drafts.map(async ({ name, typed, own, met }) => ({
      name,
      typed: refine(name, isStrCol(typed) ? await withMissing(typed, [...own, ...met], runner) : typed),
    })),
  );

  const missing = drafts.flatMap(({ name, met, keepsNa }) => {
    const own = declaredMissing(table.read, name);
    return own || keepsNa || met.length > 0 ? [[name, Array.from(new Set([...(own ?? []), ...met]))] as const] : [];
  });
  // No type was chosen for these, so that passing the record back with the deciding option reads them.
  const open = new Set([
    ...(conventions.dayFirst === undefined ? (notes.ambiguousDates ?? []) : []),
    ...(notes.ambiguousNumbers ?? []),
  ]);
  const types = columns.flatMap(({ name, typed }) =>
    typed.kind === "Null" || open.has(name) ? [] : [[name, columnType(typed)] as const],
  );
  const read = {
    ...conventions,
    missing: Array.isArray(table.read.missing) ? table.read.missing : Object.fromEntries(missing),
    types: Object.fromEntries(types),
  };
  return { columns, read: withoutUndefined(read), notes };
}
