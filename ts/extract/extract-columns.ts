import type { TypedCol } from "../column/typed-col.js";
import type { Runner } from "../pool/runner.js";
import type { ArrowColumn, RawColumn, RawTable, SourceFormat } from "../read/raw-table.js";
import type { ReadOptions } from "../read/read-options.js";

export interface ExtractedColumn {
  name: string;
  typed: TypedCol;
  /** The source's own column, unless `read` changed one of its values or its type. */
  arrow?: ArrowColumn;
}

/** The readers of text apply `read.missing` and `read.types` as they parse. For these formats it is done here. */
const TYPED_FORMATS: readonly SourceFormat[] = ["arrow", "parquet", "objects"];

/** Every column as analysis knows it, in the table's order. */
export async function extractTable({ columns, source }: RawTable, runner: Runner): Promise<ExtractedColumn[]> {
  const isDeclared = TYPED_FORMATS.includes(source.format) && (source.read.missing || source.read.types);
  const typedOf = await extractorFor(columns, runner);
  return runner.map(columns, async (column) => {
    const typed = await typedOf(column);
    const declared = isDeclared ? await asDeclared(column.name, typed, source.read, runner) : typed;
    return declared === typed ? { ...column, typed } : { name: column.name, typed: declared };
  });
}

/** The code for Arrow is loaded first, so that each column's work falls between two pauses. */
async function extractorFor(
  columns: readonly RawColumn[],
  runner: Runner,
): Promise<(column: RawColumn) => TypedCol | Promise<TypedCol>> {
  if (columns.every((column) => "typed" in column)) return (column) => (column as ExtractedColumn).typed;
  const { extractArrow } = await import("./arrow/extract-arrow.js");
  return (column) => ("typed" in column ? column.typed : extractArrow(column.name, column.arrow, runner));
}

async function asDeclared(name: string, column: TypedCol, read: ReadOptions, runner: Runner): Promise<TypedCol> {
  const [{ declaredMissing, declaredType }, { withDeclaredMissing }, { withDeclaredType }] = await Promise.all([
    import("../read/text/column-plan.js"),
    import("./declared-missing.js"),
    import("./declared-type.js"),
  ]);
  const present = await withDeclaredMissing(column, declaredMissing(read, name)?.map(String) ?? [], runner);
  const type = declaredType(read, name);
  return type ? withDeclaredType(name, present, type, read, runner) : present;
}
