import { extent, greatest, max, mean, min, rollup, sum } from "d3-array";
import type { Cell } from "../tables/table.js";
import type { Recounts } from "./recounted.js";
import { countOf, isSameCell, isTime, numberOf, parsed, presentIn } from "./sheet.js";

/** The rows that lie outside the rest, which must reach exactly to the ends that are claimed for it. */
function farRows(
  rows: number[],
  values: number[],
  ends: { restMin: Cell; restMax: Cell },
): { far: number[]; endsHold: boolean } {
  const [low, high] = [numberOf(ends.restMin), numberOf(ends.restMax)];
  const isFar = (row: number): boolean => values[row] < low || values[row] > high;
  const rest = extent(
    rows.filter((row) => !isFar(row)),
    (row) => values[row],
  );
  return { far: rows.filter(isFar), endsHold: rest[0] === low && rest[1] === high };
}

const MOST_ROUNDING = 0.001;

/** A number, or the one in text such as "-$1,200.50". */
const amountOf = (cell: Cell): number =>
  typeof cell === "string" ? Number.parseFloat(cell.replace(/[^\d.-]/g, "")) : numberOf(cell);

export const VALUE_RECOUNTS: Recounts = {
  missing({ columns }, sheet) {
    const counts = columns.map((name) => countOf(sheet.raw(name), null));
    const examplesFrom = sheet.where((row) => columns.some((name) => sheet.raw(name)[row] === null));
    return { rows: sheet.rows.length, counts, count: sum(counts), examplesFrom };
  },

  sentinel({ columns, evidence: { value, without } }, sheet) {
    const holds = (cell: Cell): boolean =>
      isSameCell(cell, value) || (cell !== null && isSameCell(parsed(cell), value));
    const counts = columns.map((name) => sheet.raw(name).filter(holds).length);
    const first = sheet.raw(columns[0]);
    const rest = sheet.cleaned(columns[0]).map(numberOf);
    return {
      rows: sheet.rows.length,
      counts,
      count: sum(counts),
      examplesFrom: sheet.where((row) => holds(first[row])),
      without: without && !isTime(without.min) ? { min: min(rest), max: max(rest), mean: mean(rest) } : undefined,
    };
  },

  "stray-values"({ columns: [name] }, sheet) {
    const words = sheet.placeholders(name);
    const cells = sheet.raw(name).map((cell) => (parsed(cell) === null && words.includes(cell) ? null : cell));
    const strays = sheet.where((row) => cells[row] !== null && parsed(cells[row]) === null);
    return { rows: presentIn(cells).length, exceptions: strays.length, count: strays.length, examplesFrom: strays };
  },

  "totals-row"(
    {
      columns,
      evidence: {
        exampleRows: [row],
        label,
      },
    },
    sheet,
  ) {
    const isSum = (name: string): boolean => {
      const values = sheet.raw(name).map(amountOf);
      const others = sum(values.filter((_, other) => other !== row));
      return Math.abs(others - values[row]) <= MOST_ROUNDING * Math.abs(values[row]);
    };
    return {
      rows: sheet.rows.length,
      place: row === sheet.rows.length - 1 ? "last" : row === 0 ? "first" : "between",
      totals: columns.map((name) => sheet.raw(name)[row]),
      asserts: {
        "each total is the sum of the other rows": columns.every(isSum),
        "the row has this label": label === undefined || sheet.names.some((name) => sheet.raw(name)[row] === label),
      },
    };
  },

  "wrong-type"({ columns, evidence: { holds, examples } }, sheet) {
    const largest = columns.map((name) => greatest(presentIn(sheet.raw(name)), amountOf));
    const type = holds === "dates" ? "number" : "string";
    const date = (): string => new Date(Date.UTC(1899, 11, 30 + Number(examples[0]))).toISOString().slice(0, 10);
    return {
      rows: sheet.rows.length,
      examples: largest,
      date: holds === "dates" ? date() : undefined,
      asserts: { [`the cells are of type ${type}`]: largest.every((cell) => typeof cell === type) },
    };
  },

  constant({ columns }, sheet) {
    const present = columns.map((name) => presentIn(sheet.raw(name)));
    return {
      rows: sheet.rows.length,
      values: present.map(([first]) => first),
      counts: present.map(({ length }) => length),
      asserts: { "each has one value": present.every((cells) => new Set(cells).size === 1) },
    };
  },

  concentration({ columns: [name], evidence: { value } }, sheet) {
    const cells = presentIn(sheet.cells(name));
    return { rows: cells.length, count: countOf(cells, value), exceptions: cells.length - countOf(cells, value) };
  },

  "pile-up"({ columns: [name], evidence: { side } }, sheet) {
    const values = sheet.numbers(name).filter(Number.isFinite);
    const levels = [...rollup(values, ({ length }) => length, Number)].sort(([a], [b]) =>
      side === "cap" ? b - a : a - b,
    );
    const [[value, count], ...inside] = levels;
    return { rows: values.length, value, count, nearbyCount: max(inside.slice(0, 5), ([, rows]) => rows) };
  },

  outlier({ columns, evidence }, sheet) {
    const values = sheet.numbers(columns.at(-1) as string);
    const levels = sheet.cells(columns[0]);
    const rows = sheet.where((row) => Number.isFinite(values[row]) && levels[row] !== null);
    const found = evidence.groups?.map((ends) =>
      farRows(
        rows.filter((row) => levels[row] === ends.group),
        values,
        ends,
      ),
    ) ?? [farRows(rows, values, evidence)];
    const far = found.flatMap(({ far }) => far);
    return {
      rows: rows.length,
      exceptions: far.length,
      count: found[0].far.length,
      examplesFrom: far,
      asserts: { "the rest run between these ends": found.every(({ endsHold }) => endsHold) },
    };
  },

  heaping({ columns: [name], evidence: { multiple } }, sheet) {
    const values = sheet.numbers(name).filter((value) => Number.isFinite(value) && value !== 0);
    const isMultiple = (value: number): boolean => Math.abs(value / multiple - Math.round(value / multiple)) < 1e-9;
    return { rows: values.length, count: values.filter(isMultiple).length };
  },

  sorted({ columns: [name], evidence: { order } }, sheet) {
    const cells = sheet.raw(name);
    const compare = (a: Cell, b: Cell): number =>
      typeof a === "string" && !isTime(a) ? Buffer.from(a).compare(Buffer.from(String(b))) : numberOf(a) - numberOf(b);
    const rows = sheet.complete([cells]);
    const sign = order === "ascending" ? 1 : -1;
    const sortedRows =
      rows.find((row, at) => at > 0 && sign * compare(cells[rows[at - 1]], cells[row]) > 0) ?? cells.length;
    return { rows: cells.length, sortedRows, exceptions: cells.length - sortedRows };
  },
};
