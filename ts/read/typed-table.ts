import { withoutUndefined } from "../errors/without-undefined.js";
import type { RawColumn, RawTable, SourceFormat } from "./raw-table.js";
import type { ReadOptions } from "./read-options.js";
import { assertColumnsExist } from "./text/column-plan.js";
import { uniqueNames } from "./unique-names.js";

/**
 * The table of a source that carries its own types. Of the read options only `missing` and `types`, with those that
 * say how `types` parses text, mean anything there. Extraction applies them.
 */
export function typedTable(
  format: SourceFormat,
  rowCount: number,
  columns: readonly RawColumn[],
  { types, missing, decimal, dayFirst, yearFirst }: ReadOptions,
): RawTable {
  const names = uniqueNames(columns.map(({ name }) => name));
  assertColumnsExist({ types, missing }, names);
  const renamedColumns = columns
    .map(({ name }, position) => ({ position, from: name, to: names[position] }))
    .filter(({ from, to }) => from !== to);
  return {
    rowCount,
    columns: columns.map((column, position) => ({ ...column, name: names[position] })),
    source: {
      format,
      read: {
        ...(missing && { missing }),
        ...(types && withoutUndefined({ types, decimal, dayFirst, yearFirst })),
      },
      ...(renamedColumns.length > 0 && { renamedColumns }),
    },
    notes: {},
  };
}
