import type { Data, Field } from "apache-arrow";
import { assertWithin } from "../limits.js";
import type { RawTable, ReadRequest } from "../raw-table.js";
import { typedTable } from "../typed-table.js";

/** A table or record batch from any copy of apache-arrow. Those of another copy fail `instanceof`. */
export interface ArrowTable {
  readonly schema: { readonly fields: readonly unknown[] };
  readonly numRows: number;
  readonly data: unknown;
}

export function isArrowTable(source: object): source is ArrowTable {
  const { schema, numRows, data } = source as Partial<ArrowTable>;
  const hasBatches = [data].flat().every((batch) => Array.isArray((batch as Data | undefined)?.children));
  return Array.isArray(schema?.fields) && typeof numRows === "number" && hasBatches;
}

export function readArrowTable(table: ArrowTable, { read, limits, runner }: ReadRequest): RawTable {
  const fields = table.schema.fields as Field[];
  assertWithin(limits, "maxColumns", fields.length);
  assertWithin(limits, "maxRows", table.numRows);
  runner.expect(table.numRows * fields.length * Float64Array.BYTES_PER_ELEMENT);
  const batches = [table.data].flat() as Data[];
  const columns = fields.map((field, position) => ({
    name: field.name,
    arrow: { field, chunks: batches.map(({ children }) => children[position]) },
  }));
  return typedTable("arrow", table.numRows, columns, read);
}
