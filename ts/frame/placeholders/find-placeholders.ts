import { isStrCol, type TypedCol } from "../../column/typed-col.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import type { Placeholder } from "../frame.js";
import { datePlaceholders } from "./dates.js";
import { numberPlaceholders } from "./numbers.js";
import { wordPlaceholders } from "./words.js";

/** The values of one column that stand for "missing": -999, `?`, 9999-12-31, an impossible 0. Commonest first. */
export async function findPlaceholders(index: ColumnIndex, runner: Runner): Promise<Placeholder[]> {
  const found = isStrCol(index.column) ? await wordPlaceholders(index, runner) : placeholdersAmongNumbers(index);
  return found.sort((a, b) => b.count - a.count);
}

function placeholdersAmongNumbers(index: ColumnIndex): Placeholder[] {
  const { column, numbers } = index;
  if (!numbers) return [];
  if (column.kind === "Date" || column.kind === "Datetime") return datePlaceholders(index, numbers);
  return column.kind === "I64" || column.kind === "F64" ? numberPlaceholders(index, numbers) : [];
}

/** The same column, whose placeholders kernels load as missing. Nothing is copied. */
export const withMasked = (column: TypedCol, placeholders: readonly Placeholder[]): TypedCol =>
  ({ ...column, masked: placeholders.map(({ masked }) => masked) }) as TypedCol;
