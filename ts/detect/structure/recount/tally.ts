/** How a rule fared on all the rows that it was given. */
export interface Tally {
  /** The rows on which it could be tested. */
  rows: number;
  exceptions: number;
  /** The first exceptions, ascending, up to the limit that was asked for. */
  exceptionRows: Uint32Array;
}

export interface RecountOptions {
  /** How many exceptions to name. */
  limit?: number;
  /** Counting may stop once there are more exceptions than this. */
  allowed?: number;
}

/** The part of a finding's evidence that a tally gives. */
export const talliedEvidence = ({ rows, exceptions, exceptionRows }: Tally) => ({
  rows,
  exceptions,
  exampleRows: Array.from(exceptionRows),
});
