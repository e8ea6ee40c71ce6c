import type { ComponentChildren } from "preact";
import type { Cell } from "../../column/cell.js";
import { clip } from "../../detect/wording.js";
import { visibleText } from "../../report/visible-text.js";

const MOST_LETTERS = 200;

/** White space at the ends, or alone, is often the very fault, and would not show. A cell that is not known is blank. */
export function cellText(cell: Cell | undefined): ComponentChildren {
  if (typeof cell === "number" || cell === undefined) return cell;
  if (cell === null || cell === "") return <span class="absent">{cell === null ? "missing" : "empty"}</span>;
  const text = visibleText(clip(String(cell), MOST_LETTERS));
  return <bdi>{text.replace(/^\s+|\s+$/g, (space) => "␣".repeat(space.length))}</bdi>;
}
