import type { NumberChunk } from "../../column/chunk.js";
import { chunked } from "../../column/chunked.js";
import { columnType, type NumberCol } from "../../column/typed-col.js";
import { toWideDecimals } from "../../extract/arrow/arrow-kernels.js";
import { integerArray } from "../../extract/declared-type.js";
import type { Runner } from "../../pool/runner.js";
import { type Packed, type Packing, pack, writtenColumn } from "../../write/write-kernels.js";
import { widestType } from "../unite-schemas.js";

/** Every integer of this many digits is a float. */
const FLOAT_DIGITS = 15;
/** The most that one multiplication by a kernel's 32-bit factor shifts. */
const MOST_SHIFTED_DIGITS = 9;
const SECONDS_PER_DAY = 86_400;

type Widen = (part: NumberCol) => Promise<NumberCol | undefined>;

/** The ways to bring these parts to one variant, to be tried in order. Each gives nothing if a value would not fit. */
export function widenings(parts: readonly NumberCol[], runner: Runner): Widen[] {
  const packed = (part: NumberCol, packing: Partial<Packing>): Promise<Packed | undefined> =>
    runner.run(pack, { column: writtenColumn(part), width: 8, isSigned: true, factor: 1, ...packing });
  async function integers(part: NumberCol, packing: Partial<Packing>): Promise<NumberCol | undefined> {
    const result = await packed(part, packing);
    if (!result) return undefined;
    const Class = packing.isSigned === false ? BigUint64Array : BigInt64Array;
    const { buffer, byteOffset, byteLength } = result.values;
    const values = new Class(buffer as ArrayBuffer, byteOffset, byteLength / Class.BYTES_PER_ELEMENT);
    const chunk: NumberChunk = { values, validity: result.validity };
    return { kind: "I64", storage: "owned", ...chunked([chunk]) };
  }
  /** The stored integers with this many more zeros. */
  async function shifted(part: NumberCol | undefined, digits: number): Promise<NumberCol | undefined> {
    const step = Math.min(digits, MOST_SHIFTED_DIGITS);
    const next = part && (await integers(part, { factor: 10 ** step }));
    return digits > step ? shifted(next, digits - step) : next;
  }
  const scaleOf = (part: NumberCol): number =>
    part.kind === "Date" ? -6 : (("scale" in part ? part.scale : part.kind === "F64" ? part.exact?.scale : 0) ?? 0);
  const scale = parts.reduce((most, part) => Math.max(most, scaleOf(part)), -Infinity);
  const agreeOn = (key: string): boolean => new Set(parts.map((part) => Object(part)[key] || undefined)).size === 1;
  const as = (part: NumberCol | undefined, type: object): NumberCol | undefined => part && { ...part, ...type };

  switch (widestType(parts.map(columnType))) {
    case "integer":
      return [true, false].map(
        (isSigned) => async (part) => as(await integers(part, { isSigned }), isSigned ? {} : { unsigned: true }),
      );
    case "float":
      return [
        async (part) =>
          part.kind === "F64" || (await packed(part, { precision: FLOAT_DIGITS }))
            ? { kind: "F64", storage: part.storage, ...chunked(part.chunks) }
            : undefined,
      ];
    case "datetime": {
      const zoned = parts.some((part) => part.kind === "Datetime" && part.zoned);
      const toDatetime: Widen = async (part) => {
        const ticks = part.kind === "Date" ? await integers(part, { factor: SECONDS_PER_DAY }) : part;
        return as(await shifted(ticks, scale - scaleOf(part)), { kind: "Datetime", scale, zoned });
      };
      return agreeOn("zoned") ? [toDatetime] : [];
    }
    case "decimal": {
      const unit = parts.some((part) => part.kind === "I64" && part.unit) && { unit: "seconds" };
      const narrow: Widen = async (part) => as(await shifted(part, scale - scaleOf(part)), { scale, ...unit });
      const wide: Widen = async (part) => {
        if (part.kind === "F64") return scaleOf(part) === scale ? part : undefined;
        const [chunk] = (await narrow(part))?.chunks ?? [];
        if (!chunk) return undefined;
        const { nearest, exact } = await runner.run(toWideDecimals, { ...integerArray(chunk), kind: "decimal", scale });
        return { kind: "F64", storage: "owned", exact: { scale, ...chunked([exact]) }, ...chunked([nearest]) };
      };
      return agreeOn("unit") ? [parts.some(({ kind }) => kind === "F64") ? wide : narrow] : [];
    }
    default:
      return [];
  }
}
