import type { NumberArray } from "../../column/chunk.js";
import { chunked } from "../../column/chunked.js";
import { nullCol, type TypedCol } from "../../column/typed-col.js";
import type { Runner } from "../../pool/runner.js";
import { canonicalJson, scalarText } from "./canonical-json.js";
import { encodeBytes, encodeNumbers, encodeText, isMissing } from "./encode-values.js";

// The kinds of value in a column, as bits. An integer sets NEGATIVE and one of the sizes as it needs them.
const INTEGER = 1;
const NEGATIVE = 2;
const PAST_32_BITS = 4;
const PAST_53_BITS = 8;
const PAST_63_BITS = 16;
const PAST_64_BITS = 32;
const FLOAT = 64;
const BOOLEAN = 128;
const DATE = 256;
const TEXT = 512;
const BYTES = 1024;
const NESTED = 2048;

function kindOf(value: unknown): number {
  switch (typeof value) {
    case "string":
      return TEXT;
    case "number":
      if (!Number.isSafeInteger(value)) return FLOAT;
      return INTEGER | (value < 0 ? NEGATIVE : 0) | (value === (value | 0) ? 0 : PAST_32_BITS);
    case "bigint":
      if (Number.isSafeInteger(Number(value))) return kindOf(Number(value));
      if (BigInt.asIntN(64, value) === value) return INTEGER | PAST_53_BITS | (value < 0 ? NEGATIVE : 0);
      return INTEGER | PAST_53_BITS | (BigInt.asUintN(64, value) === value ? PAST_63_BITS : PAST_64_BITS);
    case "boolean":
      return BOOLEAN;
    default:
      if (isMissing(value)) return 0;
      return value instanceof Date ? DATE : value instanceof Uint8Array ? BYTES : NESTED;
  }
}

/** The narrowest column that holds every value exactly. Scalars of mixed types are kept as their text. */
export async function columnOfValues(name: string, values: ArrayLike<unknown>, runner: Runner): Promise<TypedCol> {
  if (ArrayBuffer.isView(values)) return borrowedColumn(values);
  let kinds = 0;
  for (let row = 0; row < values.length; row++) kinds |= kindOf(values[row]);
  const hasOnly = (allowed: number): boolean => (kinds & ~allowed) === 0;
  const numbers = encodeNumbers.bind(null, values, runner);
  const asBigInt = (value: unknown): bigint => BigInt(value as number);
  const SAFE_INTEGER = INTEGER | NEGATIVE | PAST_32_BITS;

  if (kinds === 0) return nullCol(values.length);
  if (kinds === BOOLEAN) return { kind: "Bool", ...(await numbers(Uint8Array, Number)) };
  if (kinds === DATE) {
    const milliseconds = await numbers(BigInt64Array, (date) => BigInt(Number(date)));
    return { kind: "Datetime", scale: -3, zoned: true, ...milliseconds };
  }
  if (hasOnly(INTEGER | NEGATIVE)) return { kind: "I64", ...(await numbers(Int32Array, Number)) };
  if (hasOnly(SAFE_INTEGER | PAST_53_BITS)) return { kind: "I64", ...(await numbers(BigInt64Array, asBigInt)) };
  if (hasOnly(INTEGER | PAST_32_BITS | PAST_53_BITS | PAST_63_BITS)) {
    return { kind: "I64", unsigned: true, ...(await numbers(BigUint64Array, asBigInt)) };
  }
  if (hasOnly(SAFE_INTEGER | FLOAT)) return { kind: "F64", ...(await numbers(Float64Array, Number)) };
  if (kinds === BYTES) {
    return { kind: "Other", typeName: "Uint8Array", encoding: "binary", ...encodeBytes(values) };
  }
  if (kinds & (NESTED | BYTES)) {
    const json = await encodeText(values, runner, (value) => canonicalJson(value, name));
    return { kind: "Other", typeName: "object", encoding: "json", ...json };
  }
  return { kind: "StrOwned", ...(await encodeText(values, runner, scalarText)) };
}

function borrowedColumn(view: ArrayBufferView): TypedCol {
  const type = (view as NumberArray)[Symbol.toStringTag] as string;
  // A view of this realm's class, since that is how kernels tell a buffer's type.
  const Class = (globalThis as unknown as Record<string, Float64ArrayConstructor>)[type.replace("Clamped", "")];
  const same = new Class(view.buffer, view.byteOffset, (view as NumberArray).length);
  const numbers = chunked([{ values: type === "Float16Array" ? Float32Array.from(same) : same }]);
  if (type.startsWith("Float")) return { kind: "F64", storage: "borrowed", ...numbers };
  return { kind: "I64", storage: "borrowed", ...(type === "BigUint64Array" && { unsigned: true }), ...numbers };
}
