import { countOf, showList } from "../detect/wording.js";
import type { SourceFormat } from "../read/raw-table.js";
import type { ReportSource } from "./report.js";

const FORMATS: Record<SourceFormat, string> = {
  csv: "CSV",
  json: "JSON",
  ndjson: "NDJSON",
  xlsx: "an Excel workbook",
  parquet: "Parquet",
  arrow: "Arrow",
  objects: "objects",
  dataset: "a dataset",
};

const SEPARATORS = new Map([
  [";", "semicolons"],
  ["\t", "tabs"],
  ["|", "pipes"],
]);

/** How the table was read, in one sentence that leaves out the usual choices. */
export function sourceText({ format, read, skippedRows, renamedColumns = [], sheets = [] }: ReportSource): string {
  const { delimiter = ",", encoding = "utf-8", sheet, dayFirst, yearFirst } = read;
  const otherSheets = sheets.filter((name) => name !== sheet).map((name) => JSON.stringify(name));
  const renames = renamedColumns.map(({ from, to }) => `${JSON.stringify(from)} to ${JSON.stringify(to)}`);
  const choices = [
    sheet !== undefined && `sheet ${JSON.stringify(sheet)}`,
    delimiter !== "," && `separated by ${SEPARATORS.get(delimiter) ?? JSON.stringify(delimiter)}`,
    encoding !== "utf-8" && `in ${encoding}`,
    read.header === false && "with no header",
    read.decimal === "," && "with decimal commas",
    dayFirst !== undefined && `with the ${dayFirst ? "day" : "month"} first in dates`,
    yearFirst && "with years of two digits first",
  ];
  const remarks = [
    skippedRows?.aboveHeader && `Skipped ${countOf(skippedRows.aboveHeader, "line")} above the header.`,
    skippedRows?.blank && `Skipped ${countOf(skippedRows.blank, "blank row")}.`,
    renames.length > 0 && `Renamed ${showList(renames)}.`,
    otherSheets.length > 0 && `Other sheets: ${showList(otherSheets)}.`,
  ];
  return [`${[`Read as ${FORMATS[format]}`, ...choices].filter(Boolean).join(", ")}.`, ...remarks]
    .filter(Boolean)
    .join(" ");
}
