// Which columns of a real table can take a planted structure, decided without asking the product.
import { max, min } from "d3-array";
import { type Column, distinctIn, numbersIn } from "./table.js";

/** More values than a month has days, so that no calendar part counts as a measure. */
const LEAST_MEASURE_VALUES = 32;
const MOST_LEVELS = 60;

const presentShare = ({ cells }: Column): number => cells.filter((cell) => cell !== null).length / cells.length;

export function isMeasure(column: Column): boolean {
  const values = distinctIn(column.cells);
  const numbers = numbersIn(values);
  const countsRows = (max(numbers) as number) - (min(numbers) as number) + 1 === column.cells.length;
  const isCode = /[cC]ode|I[dD]$|M49|-numeric/.test(column.name);
  const isNumeric = numbers.length === values.length && numbers.length >= LEAST_MEASURE_VALUES;
  return isNumeric && presentShare(column) > 0.9 && !countsRows && !isCode;
}

export function isCategory(column: Column): boolean {
  const levels = distinctIn(column.cells).length;
  return levels >= 2 && levels <= Math.min(MOST_LEVELS, column.cells.length / 8) && presentShare(column) > 0.9;
}
