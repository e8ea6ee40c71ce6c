import { invalidOption } from "../../errors/option-rules.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { suggestName } from "../../errors/unknown-name.js";
import { defineKernel, type KernelBytes } from "../../pool/kernel.js";
import { memorySource } from "../byte-source.js";
import { readUtf8Table } from "../csv/read-delimited.js";
import type { Reader } from "../raw-table.js";
import type { ReadOptions } from "../read-options.js";

const readSheet = defineKernel<
  { name?: string; number?: number; hasDecimalComma: boolean; maxBytes: number; bytes: KernelBytes },
  { names: string[]; name?: string; text: Uint8Array; errorCells: number; hasFractions: boolean }
>("read_sheet", "xlsx");

/** Reads one sheet by way of comma-separated text, so that it gives the same table as its CSV export. */
export const readXlsx: Reader = async (bytes, request) => {
  const { sheet, decimal, ...rest } = request.read;
  const { names, name, text, errorCells, hasFractions } = await request.runner.run(readSheet, {
    ...(typeof sheet === "number" ? { number: sheet } : { name: sheet }),
    hasDecimalComma: decimal === ",",
    maxBytes: request.limits.maxBytes,
    bytes: bytes.lazy(0, bytes.size),
  });
  if (name === undefined && sheet !== undefined) {
    const expected = `a sheet's name, or its number from 1 to ${names.length}`;
    throw invalidOption("read.sheet", expected, sheet, suggestName(String(sheet), names));
  }
  if (text.length === 0) {
    const what = sheet === undefined ? "No sheet of the workbook has any" : `Sheet ${JSON.stringify(name)} has no`;
    throw new TabsightError("EMPTY_INPUT", `${what} cells. Check the file, and \`read.sheet\`.`);
  }

  // Only numbers that were typed as text leave the decimal mark open.
  const read: ReadOptions = {
    ...rest,
    decimal: decimal ?? (hasFractions ? "." : undefined),
    delimiter: ",",
    quote: '"',
    skipSpaces: false,
  };
  const table = await readUtf8Table(memorySource(text), 0, { ...request, read }, { isSheet: true });
  const { delimiter: _delimiter, quote: _quote, skipSpaces: _skipSpaces, ...choices } = table.source.read;
  const source = { ...table.source, format: "xlsx" as const, read: { sheet: name, ...choices }, sheets: names };
  return { ...table, source: errorCells > 0 ? { ...source, errorCells } : source };
};
