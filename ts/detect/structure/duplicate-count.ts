import type { PassContext } from "../detector.js";
import { rawIndexes } from "./indexes.js";
import { type Ties, tiedRows } from "./recount/tied-rows.js";

/** The rows that are equal in every column, excluded and opaque ones too. Ask for it through `context.once`. */
export const duplicateTies = ({ frame, runner }: Pick<PassContext, "frame" | "runner">): Promise<Ties> =>
  tiedRows(rawIndexes(frame.allColumns), runner);

/** Rows minus distinct rows. */
export const duplicateRowCount = async (context: PassContext): Promise<number> =>
  (await context.once(duplicateTies)).repeats;
