// A row that is no record, but the sum of all the others.
import { cellAt, numberAt } from "../column/cell.js";
import { isStrCol, type NumberCol } from "../column/typed-col.js";
import type { ColumnIndex, NumberSummary } from "../index/column-index.js";
import type { TotalsRow } from "./frame.js";
import { significantDigits } from "./significant-digits.js";
import type { UsableColumn } from "./time/time-axis.js";

/** With fewer values other than 0 beside it, a sum is as likely to be chance. */
const FEWEST_TERMS = 3;
/** Rounded terms may miss their total by this share of it at most. */
const MOST_ROUNDING = 0.001;
const FLOAT_NOISE = 1e-11;
/** The digits that must agree, over all columns. Away from the table's ends every row is a try. */
const FEWEST_DIGITS = { atAnEnd: 3, elsewhere: 6 };
/** Prices, rates and years are not summed, but some of the numbers are. */
const LEAST_SUMMED_SHARE = 0.25;
const TOTAL_WORD = /total|^\W*(?:sum(?:me|a)?|all|overall|gesamt)\b/i;

const holdsAmounts = ({ usable: { numbers, column } }: UsableColumn): boolean =>
  (column.kind === "I64" || column.kind === "F64") && !!numbers && numbers.finite - numbers.zeros > FEWEST_TERMS;

const unitOf = ({ decimals }: NumberSummary): number => (decimals === undefined ? 0 : Number(`1e-${decimals}`));

function isSumOfOthers(value: number, numbers: NumberSummary): boolean {
  const { mean, finite, decimals } = numbers;
  const miss = Math.abs(mean * finite - 2 * value) / Math.abs(value);
  if (!(miss <= MOST_ROUNDING)) return false;
  return miss <= FLOAT_NOISE || (decimals !== 0 && miss * Math.abs(value) <= unitOf(numbers) * Math.sqrt(finite) * 0.5);
}

const valueAt = ({ column }: ColumnIndex, row: number): number => numberAt(column as NumberCol, row);

/** A total is its column's extreme, unless the terms have both signs. */
function rowOfSum(index: ColumnIndex, lastRow: number): number | undefined {
  const numbers = index.numbers as NumberSummary;
  if (isSumOfOthers(numbers.max, numbers)) return numbers.highest.firstRows.at(-1);
  return numbers.negatives > 0 && isSumOfOthers(valueAt(index, lastRow), numbers) ? lastRow : undefined;
}

function labelIn(columns: readonly UsableColumn[], row: number): string | undefined {
  const cells = columns.map(({ raw: { column } }) => (isStrCol(column) ? cellAt(column, row) : null));
  return cells.find((cell): cell is string => typeof cell === "string" && TOTAL_WORD.test(cell));
}

/** How many digits of a total had to come out right. Rounding forgives the last. */
const digitsIn = (index: ColumnIndex, row: number): number =>
  significantDigits(valueAt(index, row)).digits.length - (index.numbers?.decimals ? 1 : 0);

export function findTotalsRow(columns: readonly UsableColumn[], rowCount: number): TotalsRow | undefined {
  const amounts = columns.filter(holdsAmounts);
  const rows = new Set(amounts.map(({ usable }) => rowOfSum(usable, rowCount - 1)));
  for (const row of [...rows].filter((row) => row !== undefined).sort((a, b) => b - a)) {
    const filled = amounts.filter(({ usable }) => Number.isFinite(valueAt(usable, row)));
    const summed = filled.filter(({ usable }) => isSumOfOthers(valueAt(usable, row), usable.numbers as NumberSummary));
    const label = labelIn(columns, row);
    const digits = summed.reduce((sum, { usable }) => sum + digitsIn(usable, row), 0);
    const fewestDigits = FEWEST_DIGITS[row === 0 || row === rowCount - 1 ? "atAnEnd" : "elsewhere"];
    const isBeyondChance = digits >= fewestDigits && summed.length >= filled.length * LEAST_SUMMED_SHARE;
    if (label !== undefined || isBeyondChance) return { row, summed: summed.map(({ position }) => position), label };
  }
  return undefined;
}
