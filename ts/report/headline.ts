import { showTime, timeCell } from "../detect/time/time-cells.js";
import { countOf, showList } from "../detect/wording.js";
import type { Frame } from "../frame/frame.js";
import type { AnyFinding } from "./report.js";

/** The table's size, the time that it covers, and what one row is. */
export function headline(frame: Frame, findings: readonly AnyFinding[], redact: boolean): string {
  const size = `${countOf(frame.rowCount, "row")} by ${countOf(frame.allColumns.length, "column")}`;
  return [`${size}${redact ? "" : timeSpan(frame)}.`, oneRow(frame, findings)].filter(Boolean).join(" ");
}

function timeSpan({ time }: Frame): string {
  const numbers = time?.index.numbers;
  if (!numbers || numbers.min === numbers.max) return "";
  const ends = [numbers.min, numbers.max].map((end) => showTime(timeCell(time.index, end), time.stretches[0]?.step));
  const days = ends.map((end) => end.split(" ")[0]);
  return `, from ${(days[0] === days[1] ? ends : days).join(" to ")}`;
}

function oneRow({ time, columns }: Frame, findings: readonly AnyFinding[]): string {
  if (time?.grain) return `Each row is ${time.grain}.`;
  const key = findings.find(({ kind, evidence }) => kind === "key" && evidence.exceptions === 0);
  if (!key) return "";
  const isEachAKey = "each" in key.evidence && key.evidence.each;
  if (key.columns.length > 1 && !isEachAKey) return `Each row is one combination of ${showList(key.columns)}.`;
  const [name] = key.columns;
  const isRowNumber = columns.some((column) => column.name === name && column.role === "row-number");
  return isRowNumber ? `Rows are numbered by ${name}.` : `Each row is one ${name}.`;
}
