import type { Cell } from "../../column/cell.js";
import { countOf, showCell, showList, showShare } from "../../detect/wording.js";
import { defineChange, type ShareEvidence } from "../change.js";
import { type Share, shareOf, showMove } from "../shares.js";

/** Labels that only one table has. */
export interface LabelSet {
  count: number;
  /** The commonest. */
  values: Cell[];
  /** Their rows in that table. */
  share: Share;
}

export interface LabelsChangedEvidence {
  added?: LabelSet;
  gone?: LabelSet;
}

function showSet({ count, values }: Omit<LabelSet, "share">): string {
  const shown = values.slice(0, 3).map(showCell);
  return count > shown.length ? `${shown.join(", ")}, …` : showList(shown);
}

/** Labels are new, or no longer occur. */
export const labelsChanged = defineChange<"labels-changed", LabelsChangedEvidence>({
  id: "labels-changed",
  cellFields: ["values"],
  claim({ columns: [name], evidence: { added, gone } }) {
    const parts = [
      added &&
        `has ${countOf(added.count, "new label")} (${showSet(added)}) in ${showShare(shareOf(added.share))} of rows`,
      gone &&
        `lost ${countOf(gone.count, "label")} (${showSet(gone)}) that had ${showShare(shareOf(gone.share))} of rows`,
    ];
    return `${name} ${parts.filter(Boolean).join(", and ")}.`;
  },
});

export interface MixChangeEvidence extends ShareEvidence {
  /** The label whose share moved most or, where no one label did, the commonest of `count` that rose together. */
  values: Cell[];
  count: number;
  /** The shares leave out the rows of labels that only one table has. */
  amongShared?: true;
}

/** The labels' shares moved. */
export const mixChange = defineChange<"mix-change", MixChangeEvidence>({
  id: "mix-change",
  cellFields: ["values"],
  claim({ columns: [name], evidence }) {
    const { values, count, amongShared } = evidence;
    const labels = count > 1 ? `one of ${countOf(count, "label")} (${showSet(evidence)})` : showCell(values[0]);
    return `${name} is ${labels} in ${showMove(evidence, amongShared ? "the rows whose label both tables have" : "rows")}.`;
  },
});
