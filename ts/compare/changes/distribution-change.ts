import type { Cell } from "../../column/cell.js";
import { labelOf, rowsOutOf, showShare, showStatistic } from "../../detect/wording.js";
import { type Both, mapBoth } from "../both.js";
import { defineChange, type ShareEvidence } from "../change.js";
import { hasRisen, shareOf, showMove } from "../shares.js";

const show = (cell: Cell): string => showStatistic(cell, 4);

/** Rows were counted against it, so it keeps more digits. */
const showBound = (cell: Cell): string => showStatistic(cell, 7);

/** The shares are of the values past the other table's end. */
export interface RangeChangeEvidence extends ShareEvidence {
  end: "min" | "max";
  endBefore: Cell;
  endAfter: Cell;
}

/** Values lie past the old minimum or maximum, or a tail is gone. */
export const rangeChange = defineChange<"range-change", RangeChangeEvidence>({
  id: "range-change",
  cellFields: ["endBefore", "endAfter"],
  claim({ columns: [name], evidence }) {
    const { end, endBefore, endAfter, before, after } = evidence;
    const [past, word] = end === "min" ? ["below", "minimum"] : ["above", "maximum"];
    return hasRisen(evidence)
      ? `${name} is ${past} its old ${word} of ${showBound(endBefore)} in ${rowsOutOf(after.count, after.of)}, and reaches ${showBound(endAfter)}.`
      : `${name} is never ${past} ${showBound(endAfter)} now; it was in ${showShare(shareOf(before))} of rows, and reached ${showBound(endBefore)}.`;
  },
});

/** The shares are of the values from `min` to `max`, both included: the stretch whose share moved most. */
export interface DistributionChangeEvidence extends ShareEvidence {
  min?: Cell;
  max: Cell;
  medianBefore: Cell;
  medianAfter: Cell;
}

/** Numbers shifted, spread out, drew together or piled up. */
export const distributionChange = defineChange<"distribution-change", DistributionChangeEvidence>({
  id: "distribution-change",
  cellFields: ["min", "max", "medianBefore", "medianAfter"],
  claim({ columns: [name], evidence }) {
    const { min, max, medianBefore, medianAfter } = evidence;
    const median =
      show(medianBefore) === show(medianAfter)
        ? ""
        : `; its median went from ${show(medianBefore)} to ${show(medianAfter)}`;
    if (min !== undefined) {
      const stretch =
        typeof min === "number" && min === max
          ? `exactly ${labelOf(min)}`
          : `between ${showBound(min)} and ${showBound(max)}`;
      return `${name} is ${stretch} in ${showMove(evidence, "rows")}${median}.`;
    }
    const above = mapBoth(evidence, ({ count, of }) => ({ count: of - count, of }));
    // The smaller side of the cut shows the change better: from 2% to 7%, and not from 98% to 93%.
    const [side, shares] = shareOf(above.before) + shareOf(above.after) < 1 ? ["above", above] : ["at most", evidence];
    return `${name} is ${hasRisen(evidence) ? "lower" : "higher"}: ${side} ${showBound(max)} in ${showMove(shares, "rows")}${median}.`;
  },
});

export interface PeriodChangeEvidence {
  /** The first time and the last. */
  span: Both<Cell[]>;
  median: Both<Cell>;
  /** The ends are much the same, and only the rows between them moved. */
  sameSpan: boolean;
}

/** A time column covers another period. */
export const periodChange = defineChange<"period-change", PeriodChangeEvidence>({
  id: "period-change",
  cellFields: ["before", "after"],
  claim({ columns: [name], evidence: { span, median, sameSpan } }) {
    const { before, after } = mapBoth(span, (ends) => ends.map(labelOf).join(" to "));
    return sameSpan
      ? `${name} is spread differently over its period: its median went from ${labelOf(median.before)} to ${labelOf(median.after)}.`
      : `${name} runs from ${after}; before, it ran from ${before}.`;
  },
});
