import type { RenamedColumn } from "../raw-table.js";
import { assertColumnsExist } from "../text/column-plan.js";
import type { DraftTable } from "../text/draft-table.js";
import { Reading } from "../text/readings.js";

/**
 * Drops the last columns while they have no name and no value, as trailing separators leave them. Gives the columns
 * that remain whose name in `header` could not be kept.
 */
export function trimColumns(
  { columns, read }: DraftTable,
  header: readonly string[] | undefined,
): RenamedColumn[] | undefined {
  const isVoid = (position: number): boolean =>
    !header?.[position]?.trim() &&
    columns[position].parts.every(
      (part) => !part || (part.reading === Reading.Empty ? !part.spellings : part.text?.bytes.length === 0),
    );
  while (columns.length > 1 && isVoid(columns.length - 1)) columns.pop();
  const names = columns.map(({ name }) => name);
  assertColumnsExist(read, names);
  const renamed = names.flatMap((to, position) => {
    const from = header?.[position] ?? "";
    return header && from !== to ? [{ position, from, to }] : [];
  });
  return renamed.length > 0 ? renamed : undefined;
}
