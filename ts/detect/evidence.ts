// The parts of evidence that every kind fills in the same way.
import type { Frame, FrameColumn } from "../frame/frame.js";
import { type Coverage, type Evidence, MOST_EXAMPLE_ROWS } from "./finding.js";

export const firstExamples = (rows: ArrayLike<number>): number[] =>
  Array.from({ length: Math.min(rows.length, MOST_EXAMPLE_ROWS) }, (_, position) => rows[position]);

/** Spread this into evidence that was measured on `usable` indexes. */
export function maskedIn(columns: readonly FrameColumn[]): Pick<Evidence, "masked"> {
  const masked = columns.filter(({ raw, usable }) => usable.missing > raw.missing).map(({ name }) => name);
  return masked.length > 0 ? { masked } : {};
}

/** The basis of whatever was measured on the shared sample alone. */
export const sampleBasis = ({ rowCount, sampleRows }: Frame): Extract<Coverage["status"], "exact" | "sampled"> =>
  sampleRows.length === rowCount ? "exact" : "sampled";
