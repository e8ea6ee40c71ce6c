import { cellAt } from "../../column/cell.js";
import { isStrCol, rowCountOf, type TypedCol } from "../../column/typed-col.js";
import type { Runner } from "../../pool/runner.js";
import { asYearFirstDates } from "../text/parse-column.js";

const ISO_DAY = /^\d{4}-\d\d-\d\d([T ]\d|$)/;

/** JSON has no dates, so parsed JSON holds them as ISO 8601 text. A column of nothing else becomes dates. */
export async function withIsoDates(column: TypedCol, runner: Runner): Promise<TypedCol> {
  if (!isStrCol(column)) return column;
  let row = 0;
  while (row < rowCountOf(column) - 1 && !cellAt(column, row)) row++;
  if (!ISO_DAY.test(String(cellAt(column, row)))) return column;
  return (await asYearFirstDates(column, runner)) ?? column;
}
