import type { PassContext } from "../detector.js";
import { type Ties, tiedRows } from "./recount/tied-rows.js";

/** The rows that are equal in every column, excluded and opaque ones too. Ask for it through `context.once`. */
export const duplicateTies = ({ frame, runner }: PassContext): Promise<Ties> =>
  tiedRows(
    frame.allColumns.map(({ raw }) => raw),
    runner,
  );

/** Rows minus distinct rows. */
export const duplicateRowCount = async (context: PassContext): Promise<number> =>
  (await context.once(duplicateTies)).repeats;
