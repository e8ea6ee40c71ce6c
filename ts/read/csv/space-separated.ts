// Spaces stand inside names, addresses and dates too, so they separate fields only where the rows leave no doubt.
import { CellKind, type SampleRow, usualWidth } from "../text/sample.js";

const FEWEST_ROWS = 3;
const LEAST_SHARE = 0.9;

const isComment = (row: SampleRow): boolean => row.text(0).startsWith("#");

/** Whether rows that were `split` at spaces make a table. `whole` has the same rows as one column. */
export function isSpaceSeparated(split: readonly SampleRow[], whole: readonly SampleRow[]): boolean {
  const [first, ...body] = split.filter((row) => !isComment(row));
  const width = usualWidth(body);
  const isMost = (rows: readonly SampleRow[], test: (kinds: Uint8Array) => boolean): boolean =>
    rows.filter(({ kinds }) => test(kinds)).length >= rows.length * LEAST_SHARE;
  if (body.length + 1 < FEWEST_ROWS || width === 1 || first.kinds.length !== width) return false;
  // 31 Jan 2024 and 1 234 are single values.
  if (!isMost(whole, (kinds) => kinds[0] === CellKind.Text) || !isMost(body, ({ length }) => length === width)) {
    return false;
  }
  const isNumber = (column: number): boolean =>
    body.filter(({ kinds }) => kinds[column] === CellKind.Number).length > body.length / 2;
  const numbers = [...first.kinds.keys()].filter(isNumber);
  return numbers.length > 1 || numbers.some((column) => first.kinds[column] === CellKind.Text);
}
