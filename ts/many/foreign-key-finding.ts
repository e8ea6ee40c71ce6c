import { maskedIn } from "../detect/evidence.js";
import type { Statement } from "../detect/finding.js";
import { countOf, rowsOutOf, showCount, showList, showShare } from "../detect/wording.js";
import { clippedCell } from "../report/column-card.js";
import { findingId } from "../report/finding-id.js";
import { lineOfRow } from "../report/lines.js";
import { MOST_EXAMPLE_LETTERS } from "../report/word-findings.js";
import type { Link } from "./choose-links.js";
import type { Side } from "./keys.js";
import type { ForeignKeyEvidence, ForeignKeyFinding, TableColumns } from "./many-report.js";

const namesOf = ({ table, columns }: Side): TableColumns => ({
  table: table.name,
  columns: columns.map(({ name }) => name),
});

const qualified = ({ table, columns }: TableColumns): string[] => columns.map((column) => `${table}.${column}`);

const sideText = ({ table, columns }: TableColumns): string =>
  `${table}.${columns.length > 1 ? `(${columns.join(", ")})` : columns[0]}`;

function claim({ evidence }: Pick<Statement<ForeignKeyEvidence>, "evidence">): string {
  const { rows, exceptions, support, unusedParents, otherCandidates = [] } = evidence;
  const [child, parent] = [evidence.child, evidence.parent].map(sideText);
  if (support === "range") {
    const others = otherCandidates.length > 0 ? `, as they do ${showList(otherCandidates.map(sideText), 3)}` : "";
    return `${child} may refer to ${parent}: its values fit that key in ${rowsOutOf(rows, rows)}${others}.`;
  }
  if (exceptions > 0) {
    const orphans = `${showCount(exceptions)} of ${countOf(rows, "row")} (${showShare(exceptions / rows)})`;
    return `${child} refers to ${parent}, but ${orphans} ${exceptions === 1 ? "has" : "have"} no match there.`;
  }
  const unused = `; ${countOf(unusedParents, "row")} of ${evidence.parent.table} ${unusedParents === 1 ? "is" : "are"} never referred to`;
  return `${child} refers to ${parent} in ${rowsOutOf(rows, rows)}${unusedParents > 0 ? unused : ""}.`;
}

export function foreignKeyFinding(link: Link, redact: boolean): ForeignKeyFinding {
  const { child, parent, rows, orphans, support, otherCandidates } = link;
  const exampleRows = Array.from(link.orphanRows);
  const { lineMap } = child.table.data;
  const evidence = {
    rows,
    exceptions: orphans,
    exampleRows,
    ...(lineMap && orphans > 0 && { exampleLines: exampleRows.map((row) => lineOfRow(lineMap, row)) }),
    ...maskedIn(child.columns),
    child: namesOf(child),
    parent: namesOf(parent),
    support,
    ...(otherCandidates && { otherCandidates: otherCandidates.map(namesOf) }),
    unusedParents: parent.table.frame.rowCount - link.usedParents,
  };
  const columns = [evidence.child, evidence.parent].flatMap(qualified);
  const cellsOf = (row: number) => child.columns.map(({ raw }) => clippedCell(raw.column, row, MOST_EXAMPLE_LETTERS));
  return {
    id: findingId("foreign-key", columns),
    kind: "foreign-key",
    severity: orphans > 0 ? "warning" : "note",
    columns,
    claim: claim({ evidence }),
    basis: "exact",
    evidence,
    ...(orphans > 0 && !redact && { exampleCells: exampleRows.map(cellsOf) }),
  };
}
