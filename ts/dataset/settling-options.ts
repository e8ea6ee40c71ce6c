import { withoutUndefined } from "../errors/without-undefined.js";
import type { ReaderNotes } from "../read/raw-table.js";
import type { ReadOptions } from "../read/read-options.js";

/** Those of the choices that other files showed which would settle what this one left in doubt. */
export const settlingOptions = (notes: ReaderNotes, { dayFirst, yearFirst, decimal }: ReadOptions): ReadOptions =>
  withoutUndefined({
    dayFirst: notes.ambiguousDates?.length ? dayFirst : undefined,
    yearFirst: notes.ambiguousDates?.length ? yearFirst : undefined,
    decimal: notes.ambiguousNumbers?.length ? decimal : undefined,
  });
