import { chunked } from "../../column/chunked.js";
import type { BoolCol } from "../../column/typed-col.js";

/** A column that is true in these rows, and false in the rest. */
export function flagsAt(rowCount: number, ...rowLists: Uint32Array[]): BoolCol {
  const values = new Uint8Array(rowCount);
  for (const rows of rowLists) for (const row of rows) values[row] = 1;
  return { kind: "Bool", storage: "owned", ...chunked([{ values }]) };
}
