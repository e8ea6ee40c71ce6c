import type { FrameColumn } from "../../frame/frame.js";
import type { PassContext } from "../detector.js";

/** What keys, recodings, identities and dependencies already say, so that no other kind says it again. */
export interface ImpliedLinks {
  /** The column that stands for every recoding and affine copy of this one. It may be the column itself. */
  representative(column: FrameColumn): FrameColumn;
  /** Whether the two are one variable, one fixes the other, or one is computed from the other. */
  explainsPair(a: FrameColumn, b: FrameColumn): boolean;
  /** Whether the target follows from the inputs through any chain of those rules. */
  explains(target: FrameColumn, inputs: readonly FrameColumn[]): boolean;
}

export const impliedLinks = async (_context: PassContext): Promise<ImpliedLinks> => ({
  representative: (column) => column,
  explainsPair: () => false,
  explains: () => false,
});
