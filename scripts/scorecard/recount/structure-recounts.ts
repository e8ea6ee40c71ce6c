import { max, sum } from "d3-array";
import type { Cell } from "../tables/table.js";
import type { FindingOfKind, Recounts } from "./recounted.js";
import { groupsOf, isSameCell, numberOf, type Sheet } from "./sheet.js";

type Terms = FindingOfKind<"identity">["evidence"]["terms"];

const termsAt = (terms: Terms, columns: number[][], row: number): number[] =>
  terms.map(({ weight, factors, previous }) =>
    factors.reduce((product, factor) => product * columns[factor][previous ? row - 1 : row], weight),
  );

/** Unlike d3's, it lets NaN through. */
const total = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** How well the other columns fix the last, in the rows that have them all. */
function fixing(sheet: Sheet, names: string[]): { rows: number; groups: number; exceptions: number } {
  const columns = names.map((name) => sheet.cells(name));
  const rows = sheet.complete(columns);
  const groups = groupsOf(rows, columns.slice(0, -1));
  const agreeing = sum(groups, (group) => max(groupsOf(group, columns.slice(-1)), ({ length }) => length));
  return { rows: rows.length, groups: groups.length, exceptions: rows.length - agreeing };
}

const distinctRows = (sheet: Sheet, names: string[]): number[][] =>
  groupsOf(
    sheet.rows,
    names.map((name) => sheet.raw(name)),
  );

export const STRUCTURE_RECOUNTS: Recounts = {
  key({ columns, evidence: { each } }, sheet) {
    const counts = (each ? columns.map((name) => [name]) : [columns]).map((names) => {
      const cells = names.map((name) => sheet.cells(name));
      const rows = sheet.complete(cells);
      const repeats = rows.length - groupsOf(rows, cells).length;
      return { rows: rows.length, exceptions: repeats, missing: sheet.rows.length - rows.length };
    });
    const asserts = {
      "each key counts alike": counts.every((count) => JSON.stringify(count) === JSON.stringify(counts[0])),
    };
    return { ...counts[0], asserts };
  },

  "duplicate-rows"(_, sheet) {
    const repeated = distinctRows(sheet, sheet.names).filter(({ length }) => length > 1);
    const count = sum(repeated, ({ length }) => length - 1);
    return { rows: sheet.rows.length, count, groups: repeated.length, examplesFrom: repeated.flat() };
  },

  "near-duplicate-rows"({ columns }, sheet) {
    const others = sheet.names.filter((name) => !columns.includes(name));
    const count = distinctRows(sheet, sheet.names).length - distinctRows(sheet, others).length;
    return { rows: sheet.rows.length, count, agreeingColumns: others.length };
  },

  dependency({ columns, evidence }, sheet) {
    const links = evidence.links.map(({ determinants, dependent }) =>
      fixing(
        sheet,
        [...determinants, dependent].map((at) => columns[at]),
      ),
    );
    return {
      rows: links[0].rows,
      exceptions: links[0].exceptions,
      links: links.map(({ rows, groups }) => ({ rows, groups })),
      asserts: {
        "several links are all exact": links.length === 1 || links.every(({ exceptions }) => exceptions === 0),
      },
    };
  },

  recoding({ columns: [first, ...others], evidence }, sheet) {
    const links = others.flatMap((other) => [fixing(sheet, [first, other]), fixing(sheet, [other, first])]);
    const cells = sheet.cells(first);
    const isCopy = (other: string): boolean => sheet.cells(other).every((cell, row) => cell === cells[row]);
    return {
      rows: links[0].rows,
      levels: links[0].groups,
      asserts: {
        "they are one to one": links.every(({ exceptions }) => exceptions <= evidence.exceptions),
        "they are identical": !evidence.identical || others.every(isCopy),
      },
    };
  },

  identity({ columns, evidence: { terms, divisor, tolerance, relativeTolerance, exceptions } }, sheet) {
    const numbers = columns.map((name) => sheet.numbers(name));
    const excess = sheet.rows.map((row) => {
      const [parts, by] = [
        termsAt(terms, numbers, row),
        divisor.length > 0 ? total(termsAt(divisor, numbers, row)) : 1,
      ];
      const difference = Math.abs(total(parts) / by - numbers[columns.length - 1][row]);
      return difference - tolerance - (relativeTolerance * total(parts.map(Math.abs))) / Math.abs(by);
    });
    const breaking = sheet.where((row) => Number.isFinite(excess[row]) && excess[row] > 0);
    const examplesFrom = exceptions > 0 ? breaking : undefined;
    return { rows: excess.filter(Number.isFinite).length, exceptions: breaking.length, examplesFrom };
  },

  ordering({ columns }, sheet) {
    const types = sheet.report.columns.filter(({ name }) => columns.includes(name)).map(({ type }) => type);
    const numbers = columns.map((name) => sheet.numbers(name).map(types.includes("date") ? Math.floor : Number));
    const pairs = numbers.slice(1).map((upper, at) => ({
      rows: sheet.where((row) => !Number.isNaN(upper[row] - numbers[at][row])).length,
      exceptions: sheet.where((row) => numbers[at][row] > upper[row]).length,
      equal: sheet.where((row) => numbers[at][row] === upper[row]).length,
    }));
    return { ...pairs[0], asserts: { "the chain holds": pairs.slice(1).every(({ exceptions }) => exceptions === 0) } };
  },

  "missing-together"({ columns }, sheet) {
    const cells = columns.map((name) => sheet.cells(name));
    const count = sheet.where((row) => cells.every((column) => column[row] === null)).length;
    return { rows: sheet.rows.length, count, exceptions: sheet.rows.length - count - sheet.complete(cells).length };
  },

  "missing-when"({ columns, evidence: { condition, state } }, sheet) {
    const [tested, lacking] = columns.map((name) => sheet.cells(name));
    const { values, atLeast, atMost } = condition;
    const meets = (cell: Cell): boolean =>
      values?.some((value) => isSameCell(value, cell)) ??
      (atLeast === undefined ? numberOf(cell) <= numberOf(atMost ?? null) : numberOf(cell) >= numberOf(atLeast));
    const count = (isMet: boolean, isMissing: boolean): number =>
      sheet.where((row) => meets(tested[row]) === isMet && (lacking[row] === null) === isMissing).length;
    return {
      rows: sheet.rows.length,
      matching: tested.filter(meets).length,
      missingInMatching: count(true, true),
      missingElsewhere: count(false, true),
      exceptions: count(true, state !== "missing") + count(false, state === "missing"),
    };
  },
};
