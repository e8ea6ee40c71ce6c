import type { DataType, Field } from "apache-arrow";
import { Type } from "apache-arrow/enum";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { ArrayKind } from "./arrow-kernels.js";

/** What a type says of its buffers. */
export interface Layout {
  kind: ArrayKind;
  /** Bytes per value or per offset, or items per fixed-size list. */
  width: number;
  /** A decimal's places, or those of a second in a unit of time. */
  scale?: number;
  zoned?: boolean;
  /** How values of varying size are found. */
  via?: "offsets" | "views";
}

/** The properties of every kind of type. They are the same in each version of apache-arrow. */
export interface TypeProperties {
  typeId: Type;
  bitWidth: number;
  byteWidth: number;
  isSigned: boolean;
  precision: number;
  scale: number;
  unit: number;
  timezone?: string | null;
  listSize: number;
  keysSorted: boolean;
  mode: number;
  typeIds: Int32Array;
  indices: DataType;
  dictionary: DataType;
  isOrdered: boolean;
  children: Field[] | null;
}

export const propertiesOf = (type: DataType): TypeProperties => type as unknown as TypeProperties;

export const VIEW_BYTES = 16;
const UUID_BYTES = 16;

/** Arrow numbers its units of time from seconds, in steps of a thousand. */
const digitsOf = ({ unit }: TypeProperties): number => 3 * unit;

const LAYOUTS: Partial<Record<Type, (type: TypeProperties) => Layout>> = {
  [Type.Null]: () => ({ kind: "null", width: 0 }),
  [Type.Bool]: () => ({ kind: "bool", width: 0 }),
  [Type.Int]: ({ isSigned, bitWidth }) => ({ kind: isSigned ? "signed" : "unsigned", width: bitWidth / 8 }),
  [Type.Float]: ({ precision }) => ({ kind: "float", width: 2 << precision }),
  [Type.Decimal]: ({ bitWidth, scale }) => ({ kind: "decimal", width: bitWidth / 8, scale }),
  [Type.Duration]: (type) => ({ kind: "decimal", width: 8, scale: digitsOf(type) }),
  [Type.Date]: (type) => ({ kind: "date", width: 4 << type.unit, scale: digitsOf(type) }),
  [Type.Time]: (type) => ({ kind: "time", width: type.bitWidth / 8, scale: digitsOf(type) }),
  [Type.Timestamp]: (type) => ({ kind: "timestamp", width: 8, scale: digitsOf(type), zoned: !!type.timezone }),
  [Type.Interval]: ({ unit }) => ({ kind: "interval", width: 4 << unit }),
  [Type.Utf8]: () => ({ kind: "text", width: 4, via: "offsets" }),
  [Type.LargeUtf8]: () => ({ kind: "text", width: 8, via: "offsets" }),
  [Type.Utf8View]: () => ({ kind: "text", width: VIEW_BYTES, via: "views" }),
  [Type.Binary]: () => ({ kind: "binary", width: 4, via: "offsets" }),
  [Type.LargeBinary]: () => ({ kind: "binary", width: 8, via: "offsets" }),
  [Type.BinaryView]: () => ({ kind: "binary", width: VIEW_BYTES, via: "views" }),
  [Type.FixedSizeBinary]: ({ byteWidth }) => ({ kind: "binary", width: byteWidth }),
  [Type.List]: () => ({ kind: "list", width: 4, via: "offsets" }),
  [Type.LargeList]: () => ({ kind: "list", width: 8, via: "offsets" }),
  [Type.FixedSizeList]: ({ listSize }) => ({ kind: "list", width: listSize }),
  [Type.Map]: () => ({ kind: "map", width: 4, via: "offsets" }),
  [Type.Struct]: () => ({ kind: "struct", width: 0 }),
  [Type.Union]: () => ({ kind: "union", width: 1 }),
  [Type.Dictionary]: ({ indices }) => ({ kind: "dictionary", width: propertiesOf(indices).bitWidth / 8 }),
};

/** The most digits that Arrow's widest decimal has. */
const MOST_SCALE = 76;
const MOST_SECOND_DIGITS = 9;

/** A damaged schema may hold any number, and a huge scale would take for ever to spell out. */
function isPossible({ kind, width, scale = 0 }: Layout, { typeId }: DataType): boolean {
  if (typeId === Type.Decimal) return Math.abs(scale) <= MOST_SCALE && [4, 8, 16, 32].includes(width);
  if (scale < 0 || scale > MOST_SECOND_DIGITS) return false;
  if (kind === "interval") return [4, 8, 16].includes(width);
  return ["binary", "list", "text", "struct", "null", "bool"].includes(kind)
    ? width >= 0
    : [1, 2, 4, 8].includes(width);
}

export function layoutOf({ type, metadata }: Pick<Field, "type"> & Partial<Pick<Field, "metadata">>): Layout {
  const layout = LAYOUTS[type.typeId as Type]?.(propertiesOf(type));
  if (!layout) throw new TabsightError("UNSUPPORTED", `it has Arrow's type ${type}, which tabsight does not read`);
  if (!isPossible(layout, type)) throw new TabsightError("MALFORMED_FILE", "its type has an impossible scale or width");
  const isUuid = metadata?.get("ARROW:extension:name") === "arrow.uuid" && !layout.via && layout.width === UUID_BYTES;
  return isUuid ? { ...layout, kind: "uuid" } : layout;
}
