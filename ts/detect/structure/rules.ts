import type { FrameColumn } from "../../frame/frame.js";

/** The inputs fix the output: a dependency, a recoding in one direction, or an identity solved for one column. */
export interface Rule {
  inputs: readonly FrameColumn[];
  output: FrameColumn;
}

/** The given columns, and all that follow from them through any chain of rules. */
export function closure(given: readonly FrameColumn[], rules: readonly Rule[]): Set<FrameColumn> {
  const known = new Set(given);
  for (let before = -1; before < known.size; ) {
    before = known.size;
    for (const { inputs, output } of rules) if (inputs.every((input) => known.has(input))) known.add(output);
  }
  return known;
}

export const follows = ({ inputs, output }: Rule, rules: readonly Rule[]): boolean =>
  closure(inputs, rules).has(output);

/** Rules that say that each of these columns follows from all the others. */
export const mutualRules = (columns: readonly FrameColumn[]): Rule[] =>
  columns.map((output) => ({ inputs: columns.filter((column) => column !== output), output }));

export const isCalendar = ({ role }: FrameColumn): boolean => role === "time" || role === "calendar-part";
