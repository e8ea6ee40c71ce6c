import * as arrow from "apache-arrow";
import { sliceCol, type TypedCol } from "../column/typed-col.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { layoutOf, propertiesOf } from "../extract/arrow/layout-of.js";
import type { Runner } from "../pool/runner.js";
import type { ArrowColumn } from "../read/raw-table.js";
import type { OutputColumn } from "./output-column.js";
import { nullData, ownType } from "./own-arrow.js";
import type { RowBlock } from "./row-blocks.js";
import { type Packed, type Packing, pack, writtenColumn } from "./write-kernels.js";

const DIGITS_IN_64_BITS = 19;
const DIGITS_IN_128_BITS = 38;
const DIGITS_IN_256_BITS = 76;

/** The types to try, in order. They follow from the column's type, never from how its chunks happen to be stored. */
function typesFor(column: TypedCol, sourceType?: arrow.DataType): arrow.DataType[] {
  const source = sourceType && propertiesOf(sourceType);
  const sourceIf = (typeId: arrow.Type, fits = true): arrow.DataType[] =>
    sourceType?.typeId === typeId && fits ? [ownType(sourceType)] : [];
  const decimals = (scale: number, ...precisions: number[]): arrow.DataType[] => [
    ...sourceIf(arrow.Type.Decimal, source?.scale === scale),
    ...precisions
      .filter((precision) => precision >= scale)
      .map((precision) => new arrow.Decimal(scale, precision, precision > DIGITS_IN_128_BITS ? 256 : 128)),
  ];
  switch (column.kind) {
    case "I64": {
      const { scale, unit, unsigned } = column;
      if (scale === undefined) return [...sourceIf(arrow.Type.Int), new arrow.Int(!unsigned, 64)];
      if (unit && scale % 3 === 0) return [new arrow.Duration(scale / 3)];
      return decimals(scale, DIGITS_IN_64_BITS, DIGITS_IN_128_BITS, DIGITS_IN_256_BITS);
    }
    case "F64":
      if (column.exact) return decimals(column.exact.scale, DIGITS_IN_128_BITS, DIGITS_IN_256_BITS);
      return [...sourceIf(arrow.Type.Float, source?.precision === arrow.Precision.SINGLE), new arrow.Float64()];
    case "Datetime": {
      // Parquet has no timestamp in seconds.
      const unit = Math.max(arrow.TimeUnit.MILLISECOND, (column.scale + 6) / 3);
      return [new arrow.Timestamp(unit, column.zoned ? source?.timezone || "UTC" : null)];
    }
    case "Date":
      return [new arrow.DateDay()];
    case "Bool":
      return [new arrow.Bool()];
    case "Null":
      return [new arrow.Null()];
    default:
      return [column.kind === "Other" && column.encoding === "binary" ? new arrow.Binary() : new arrow.Utf8()];
  }
}

function packingOf(type: arrow.DataType, column: TypedCol): Packing {
  const { kind, width, via } = layoutOf({ type });
  return {
    width: via ? 0 : kind === "bool" ? 1 : width,
    isSigned: kind !== "unsigned",
    precision: arrow.DataType.isDecimal(type) ? Math.min(type.precision, DIGITS_IN_256_BITS) : undefined,
    factor: column.kind === "Datetime" && column.scale === -6 ? 1000 : 1,
  };
}

/** A column as Arrow arrays, one for each block of rows. */
export async function packColumn(
  { name, typed, sourceType }: OutputColumn,
  blocks: readonly RowBlock[],
  runner: Runner,
): Promise<ArrowColumn> {
  const lengths = blocks.map(([start, end]) => end - start);
  for (const type of typesFor(typed, sourceType)) {
    const field = new arrow.Field(name, type, true);
    if (typed.kind === "Null") return { field, chunks: lengths.map(nullData) };
    const packing = packingOf(type, typed);
    const parts = await Promise.all(
      blocks.map((block) => runner.run(pack, { ...packing, column: writtenColumn(sliceCol(typed, ...block)) })),
    );
    if (parts.every((part) => part !== undefined)) {
      return { field, chunks: parts.map((part, position) => dataOf(type, lengths[position], part)) };
    }
  }
  const message = `Column ${JSON.stringify(name)} has values too large for any Arrow type. Write CSV.`;
  throw new TabsightError("LIMIT_EXCEEDED", message);
}

function dataOf(type: arrow.DataType, length: number, { values, offsets, validity }: Packed): arrow.Data {
  const buffers = { data: values, valueOffsets: offsets, nullBitmap: validity?.bytes };
  return arrow.makeData({ type: type as arrow.Utf8, length, ...buffers });
}
