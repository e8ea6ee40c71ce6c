import type { Cell } from "../../column/cell.js";
import { countOf, REDACTED, rowsOutOf, showCell, showList } from "../../detect/wording.js";
import { defineChange, type ShareEvidence } from "../change.js";
import type { Difference } from "./respellings.js";

/** `after` counts the rows that have a new spelling. */
export interface LabelsRespelledEvidence extends ShareEvidence {
  /** How many new spellings there are, and the commonest. */
  count: number;
  respellings: { from: Cell; to: Cell }[];
  difference: Difference;
}

const MARKS = new Map([
  [".", "full stop"],
  [",", "comma"],
  [" ", "space"],
]);

function showDifference(difference: Difference): string {
  if (!("affix" in difference)) return `changed in ${difference.way}`;
  const { way, end, affix } = difference;
  const shown = affix === REDACTED ? "text" : (MARKS.get(affix) ?? showCell(affix));
  return `${way} ${affix === REDACTED ? "" : "a "}${end === "end" ? "trailing" : "leading"} ${shown}`;
}

/** The same labels are written another way. */
export const labelsRespelled = defineChange<"labels-respelled", LabelsRespelledEvidence>({
  id: "labels-respelled",
  cellFields: ["from", "to", "affix"],
  claim({ columns: [name], evidence: { count, respellings, difference, after } }) {
    const examples = respellings.slice(0, 2).map(({ from, to }) => `${showCell(from)} is now ${showCell(to)}`);
    return (
      `${countOf(count, "label")} of ${name} ${showDifference(difference)}, in ${rowsOutOf(after.count, after.of)}: ` +
      `${count > examples.length ? "for example, " : ""}${showList(examples)}.`
    );
  },
});
