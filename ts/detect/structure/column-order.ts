// Which columns a capped search takes first. No order here depends on names or positions.
import { byContent, type FrameColumn } from "../../frame/frame.js";

export const isMeasure = ({ role }: FrameColumn): boolean => role === "measure";

export const labelsFirst = (a: FrameColumn, b: FrameColumn): number =>
  Number(isMeasure(a)) - Number(isMeasure(b)) || finestFirst(a, b);

export const finestFirst = (a: FrameColumn, b: FrameColumn): number =>
  b.usable.distinct - a.usable.distinct || byContent(a, b);

/** For showing the members of a set. */
export const inTableOrder = (columns: Iterable<FrameColumn>): FrameColumn[] =>
  [...columns].sort((a, b) => a.position - b.position);

/** The same for the same columns in any order. */
export const setKey = (columns: readonly FrameColumn[]): string =>
  String(columns.map(({ position }) => position).sort((a, b) => a - b));
