// A source's Arrow objects may come from another copy of apache-arrow, which this one would write as nothing.
import * as arrow from "apache-arrow";
import { truncateBitmap } from "apache-arrow/util/bit";
import { rebaseValueOffsets, toArrayBufferView } from "apache-arrow/util/buffer";
import { propertiesOf, type TypeProperties } from "../extract/arrow/layout-of.js";

const { Type } = arrow;

type Rebuild = (type: TypeProperties, children: arrow.Field[], nextId: () => number) => arrow.DataType;

const REBUILD: Partial<Record<arrow.Type, Rebuild>> = {
  [Type.Null]: () => new arrow.Null(),
  [Type.Bool]: () => new arrow.Bool(),
  [Type.Int]: ({ isSigned, bitWidth }) => new arrow.Int(isSigned, bitWidth as 64),
  [Type.Float]: ({ precision }) => new arrow.Float(precision),
  [Type.Decimal]: ({ scale, precision, bitWidth }) => new arrow.Decimal(scale, precision, bitWidth),
  [Type.Duration]: ({ unit }) => new arrow.Duration(unit),
  [Type.Date]: ({ unit }) => new arrow.Date_(unit),
  [Type.Time]: ({ unit, bitWidth }) => new arrow.Time(unit, bitWidth as 64),
  [Type.Timestamp]: ({ unit, timezone }) => new arrow.Timestamp(unit, timezone),
  [Type.Interval]: ({ unit }) => new arrow.Interval(unit),
  [Type.Utf8]: () => new arrow.Utf8(),
  [Type.LargeUtf8]: () => new arrow.LargeUtf8(),
  [Type.Utf8View]: () => new arrow.Utf8View(),
  [Type.Binary]: () => new arrow.Binary(),
  [Type.LargeBinary]: () => new arrow.LargeBinary(),
  [Type.BinaryView]: () => new arrow.BinaryView(),
  [Type.FixedSizeBinary]: ({ byteWidth }) => new arrow.FixedSizeBinary(byteWidth),
  [Type.List]: (_, [item]) => new arrow.List(item),
  [Type.LargeList]: (_, [item]) => new arrow.LargeList(item),
  [Type.FixedSizeList]: ({ listSize }, [item]) => new arrow.FixedSizeList(listSize, item),
  [Type.Map]: ({ keysSorted }, [entries]) => new arrow.Map_(entries, keysSorted),
  [Type.Struct]: (_, children) => new arrow.Struct(children),
  [Type.Union]: ({ mode, typeIds }, children) => new arrow.Union(mode, typeIds, children),
  [Type.Dictionary]: ({ dictionary, indices, isOrdered }, _, nextId) =>
    new arrow.Dictionary(ownType(dictionary, nextId), ownType(indices) as arrow.Int32, nextId(), isOrdered),
};

/** The same type in this copy's classes. `nextId` numbers dictionaries, whose ids may clash between columns. */
export function ownType(type: arrow.DataType, nextId = (): number => 0): arrow.DataType {
  const properties = propertiesOf(type);
  const children = properties.children?.map((child) => ownField(child, child.name, nextId)) ?? [];
  return (REBUILD[properties.typeId] as Rebuild)(properties, children, nextId);
}

export const ownField = ({ type, nullable, metadata }: arrow.Field, name: string, nextId: () => number): arrow.Field =>
  new arrow.Field(name, ownType(type, nextId), nullable, new Map(metadata));

/** With a bitmap, since apache-arrow cannot count the nulls in a slice of one without. */
export const nullData = (length: number): arrow.Data =>
  new arrow.Data(new arrow.Null(), 0, length, length, [undefined, undefined, new Uint8Array(Math.ceil(length / 8))]);

/** Each source dictionary's own form. The IPC writer tells by identity whether it has written one. */
export type OwnEntries = Map<arrow.Data, arrow.Data>;

/**
 * The same values as an array of `type`, from `ownType`, with no offset left at any depth: apache-arrow writes sliced
 * views and dense unions wrongly.
 */
export function ownData(data: arrow.Data, type: arrow.DataType, entries: OwnEntries): arrow.Data {
  const { length, offset, typeIds, variadicBuffers } = data;
  if (arrow.DataType.isNull(type)) return nullData(length);
  const nullCount = data.nullBitmap?.length ? data.nullCount : 0;
  const nullBitmap = nullCount > 0 ? truncateBitmap(offset, length, data.nullBitmap) : new Uint8Array(0);
  const values = arrow.DataType.isBool(type)
    ? truncateBitmap(offset, length, data.values)
    : data.values && toArrayBufferView((propertiesOf(type).indices ?? type).ArrayType, data.values);

  let { valueOffsets, children } = data;
  if (valueOffsets && !typeIds) {
    if (length === 0) valueOffsets = new type.OffsetArrayType(1);
    const [first, last] = [Number(valueOffsets[0]), Number(valueOffsets[length])];
    children = children.map((items) => items.slice(first, last - first));
    if (children.length > 0) valueOffsets = rebaseValueOffsets(-first, length + 1, valueOffsets as Int32Array);
  }
  const ownChildren = children.map((child, position) => ownData(child, type.children[position].type, entries));
  const dictionary = arrow.DataType.isDictionary(type) ? ownDictionary(data, type.dictionary, entries) : undefined;
  const buffers = [valueOffsets, values, nullBitmap, typeIds] as ConstructorParameters<typeof arrow.Data>[4];
  return new arrow.Data(type, 0, length, nullCount, buffers, ownChildren, dictionary, variadicBuffers);
}

function ownDictionary({ dictionary }: arrow.Data, type: arrow.DataType, entries: OwnEntries): arrow.Vector {
  const parts = dictionary?.data.map((part) => {
    if (!entries.has(part)) entries.set(part, ownData(part, type, entries));
    return entries.get(part) as arrow.Data;
  });
  return new arrow.Vector(parts ?? []);
}
