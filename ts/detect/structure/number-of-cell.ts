import type { Cell } from "../../column/cell.js";
import { MICROSECONDS_PER_DAY } from "../../column/iso-time.js";
import type { TypedCol } from "../../column/typed-col.js";

const ISO_TIME = /^((?:[+-]\d\d)?\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?)?$/;

/** A cell as the number that kernels see in a column of this kind, or NaN where it is none. */
export function numberOfCell(cell: Cell, { kind }: TypedCol): number {
  if (kind !== "Date" && kind !== "Datetime") return cell === null || cell === "" ? Number.NaN : Number(cell);
  const [, date, day, clock = "00:00", fraction = "0", zone = "Z"] = ISO_TIME.exec(String(cell)) ?? [];
  // Engines differ on 30 February.
  if (new Date(`${date}T00:00Z`).getUTCDate() !== Number(day)) return Number.NaN;
  const microseconds = Date.parse(`${date}T${clock}${zone}`) * 1000 + Number(`0.${fraction}e6`);
  return kind === "Date" ? microseconds / MICROSECONDS_PER_DAY : microseconds;
}
