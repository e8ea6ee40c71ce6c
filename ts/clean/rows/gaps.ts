import { chunkLength } from "../../column/chunk.js";
import type { TypedCol } from "../../column/typed-col.js";
import type { Runner } from "../../pool/runner.js";
import { findGaps } from "../kernels.js";

/** How many cells are null or NaN, and a bit for each. Undefined where the column can have none. */
export async function gapsOf(
  column: TypedCol,
  runner: Runner,
): Promise<{ count: number; bits: Uint8Array } | undefined> {
  const runs = column.chunks.map((chunk) => ({
    length: chunkLength(chunk),
    validity: chunk.validity,
    floats: column.kind === "F64" && "values" in chunk ? chunk.values : undefined,
  }));
  return runs.some(({ validity, floats }) => validity || floats) ? runner.run(findGaps, { runs }) : undefined;
}

export const countMissing = async (column: TypedCol, runner: Runner): Promise<number> =>
  (await gapsOf(column, runner))?.count ?? 0;
