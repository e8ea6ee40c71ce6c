// Amounts that are written with their unit: $1,200.50, 12%, 3 kg.
import type { TextChunk } from "../column/chunk.js";
import type { StrCol } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";

const withoutUnitIn = defineKernel<{ chunk: TextChunk; unit: string }, TextChunk>("without_unit");

const CURRENCY = "[A-Z]{0,2}\\$|[£¥₠-₿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr|zł";
/** Single letters are left out, since 3 A and 10m may be a class or ten million. */
const MEASURE = "[%‰°]|°[CF]|[kmµ]g|lbs?|oz|[kcm]m|ft|m[lL]|m²|km/h|mph|kWh?|[KMGT]B|ms|min";
const LEADING = new RegExp(`^[-+−(]?(${CURRENCY})\\s?[-−(]?\\.?\\d[\\d.,' ]*\\)?$`);
const TRAILING = new RegExp(`^[-+−(]?\\.?\\d[\\d.,'\\s]*?\\s?(${CURRENCY}|${MEASURE})\\)?$`);

export const unitIn = (cell: string): string | undefined => (LEADING.exec(cell) ?? TRAILING.exec(cell))?.[1];

/** The unit that more than half of the cells have. */
export function usualUnit(cells: readonly string[]): string | undefined {
  const units = cells.map(unitIn);
  return units.find((unit) => units.filter((other) => other === unit).length > units.length / 2);
}

export async function withoutUnit(column: StrCol, unit: string, runner: Runner): Promise<StrCol> {
  const chunks = await Promise.all(column.chunks.map((chunk) => runner.run(withoutUnitIn, { chunk, unit })));
  return { ...column, kind: "StrOwned", chunks };
}
