import { type Chunk, missingNumbers, missingText } from "../column/chunk.js";
import { type Chunked, chunked, sliceChunked } from "../column/chunked.js";
import { isNumberCol, type TypedCol } from "../column/typed-col.js";

function withCell<Some extends Chunk>(column: Chunked<Some>, row: number, cell: Some): Chunked<Some> {
  const rowCount = column.starts[column.starts.length - 1];
  const between = (start: number, end: number): readonly Some[] =>
    start < end ? sliceChunked(column, start, end).chunks : [];
  return chunked([...between(0, row), cell, ...between(row + 1, rowCount)]);
}

/** The same column, but missing in one row. Nothing is copied. */
export function withoutRow(column: TypedCol, row: number): TypedCol {
  if (!isNumberCol(column)) return { ...column, ...withCell(column, row, missingText(1)) };
  const numbers = { ...column, ...withCell(column, row, missingNumbers(1)), storage: "chunked" as const };
  if (numbers.kind !== "F64" || !numbers.exact) return numbers;
  return { ...numbers, exact: { ...numbers.exact, ...withCell(numbers.exact, row, missingText(1)) } };
}
