import { isStrCol, type TypedCol } from "../../column/typed-col.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import type { Placeholder } from "../frame.js";
import { datePlaceholders } from "./dates.js";
import { numberPlaceholders } from "./numbers.js";
import { commonestFirst } from "./suspects.js";
import { wordPlaceholders } from "./words.js";

/** The values of one column that stand for "missing": -999, `?`, 9999-12-31, an impossible 0. Commonest first. */
export const findPlaceholders = async (index: ColumnIndex, runner: Runner): Promise<Placeholder[]> =>
  isStrCol(index.column) ? wordPlaceholders(index, runner) : placeholdersAmongNumbers(index);

export function placeholdersAmongNumbers(index: ColumnIndex): Placeholder[] {
  const { column, numbers } = index;
  if (!numbers || column.kind === "Bool") return [];
  const search = column.kind === "Date" || column.kind === "Datetime" ? datePlaceholders : numberPlaceholders;
  return search(index, numbers).sort(commonestFirst);
}

/** The same column, whose placeholders kernels load as missing. Nothing is copied. */
export const withMasked = (column: TypedCol, placeholders: readonly Placeholder[]): TypedCol =>
  ({ ...column, masked: placeholders.map(({ masked }) => masked) }) as TypedCol;
