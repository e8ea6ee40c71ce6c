import type { TypedCol } from "../column/typed-col.js";
import type { ArrowColumn, RawTable, SourceFormat } from "./raw-table.js";
import type { ReadOptions } from "./read-options.js";
import { uniqueNames } from "./unique-names.js";

export type ColumnContent = { typed: TypedCol } | { arrow: ArrowColumn };

/**
 * The table of a source that carries its own types. Of the read options only `types` and `missing` mean anything
 * there, and extraction applies them.
 */
export function typedTable(
  format: SourceFormat,
  rowCount: number,
  columns: readonly ({ name: string } & ColumnContent)[],
  { types, missing }: ReadOptions,
): RawTable {
  const names = uniqueNames(columns.map(({ name }) => name));
  const renamedColumns = columns
    .map(({ name }, position) => ({ position, from: name, to: names[position] }))
    .filter(({ from, to }) => from !== to);
  return {
    rowCount,
    columns: columns.map((column, position) => ({ ...column, name: names[position] })),
    source: {
      format,
      read: { ...(missing && { missing }), ...(types && { types }) },
      ...(renamedColumns.length > 0 && { renamedColumns }),
    },
    notes: {},
  };
}
