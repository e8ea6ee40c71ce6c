import { mean, median, sum } from "d3-array";
import type { Cell } from "../tables/table.js";
import type { FindingOfKind, Recounts } from "./recounted.js";
import { groupsOf, isSameCell, numberOf, presentIn, type Sheet } from "./sheet.js";
import { centredWithin, cramersV, eta, midRanks, pearson } from "./statistics.js";

type Condition = FindingOfKind<"hotspot">["evidence"]["levels"][number];
type Link = FindingOfKind<"association">["evidence"]["links"][number];
type GroupMeans = NonNullable<FindingOfKind<"outcome">["evidence"]["means"]>;

function testOf(sheet: Sheet, conditions: Condition[]): (row: number) => boolean {
  const tests = conditions.map(({ column, is, value }) => {
    const [cells, limit] = [sheet.cells(column), numberOf(value)];
    return (row: number): boolean => {
      const number = numberOf(cells[row]);
      const order = { "<": number < limit, "<=": number <= limit, ">": number > limit, ">=": number >= limit };
      return is === "=" ? isSameCell(cells[row], value) : order[is];
    };
  });
  return (row) => tests.every((test) => test(row));
}

/** Text of two values counts as 0 and 1, in sorted order. */
function asNumbers(sheet: Sheet, name: string): number[] {
  const cells = sheet.cells(name);
  const labels = [...new Set(presentIn(cells))].sort();
  if (labels.length > 2 || typeof labels[0] !== "string") return cells.map(numberOf);
  return cells.map((cell) => (cell === null ? Number.NaN : labels.indexOf(cell)));
}

function measured(sheet: Sheet, { pair, measure }: Link): { rows: number; strength?: number } {
  const columns = pair.map((name) => sheet.cells(name));
  const rows = sheet.complete(columns);
  const [xs, ys] = pair.map((name) => asNumbers(sheet, name)).map((numbers) => rows.map((row) => numbers[row]));
  const [xCells, yCells] = columns.map((cells) => rows.map((row) => cells[row]));
  const strengths = {
    pearson: () => pearson(xs, ys),
    spearman: () => pearson(midRanks(xs), midRanks(ys)),
    eta: () => eta(ys, groupsOf([...rows.keys()], [xCells])),
    "cramers-v": () => cramersV(xCells, yCells),
    // Its ties are broken at random.
    xi: () => undefined,
  };
  return { rows: rows.length, strength: strengths[measure]() };
}

function groupMeans(
  sheet: Sheet,
  grouping: string,
  values: number[],
  claimed: GroupMeans,
): { rows: number; mean?: number }[] {
  const levels = sheet.cells(grouping);
  return claimed.map(({ value }) => {
    const rows = sheet.where((row) => isSameCell(levels[row], value) && Number.isFinite(values[row]));
    return { rows: rows.length, mean: mean(rows, (row) => values[row]) };
  });
}

export const RELATION_RECOUNTS: Recounts = {
  association({ evidence: { links, extremes } }, sheet) {
    const counted = links.map((link) => measured(sheet, link));
    const [grouping, measure] = links[0].pair;
    return {
      rows: counted[0].rows,
      links: counted.map(({ strength }) => ({ strength })),
      extremes: extremes && groupMeans(sheet, grouping, sheet.numbers(measure), extremes),
    };
  },

  simpson({ columns, evidence }, sheet) {
    const cells = columns.map((name) => sheet.cells(name));
    const rows = sheet.complete(cells);
    const [xs, ys] = columns.map((name) => asNumbers(sheet, name));
    const within = (groups: number[][]): number => pearson(centredWithin(xs, groups), centredWithin(ys, groups));
    const groups = evidence.groups.map(({ value }) => rows.filter((row) => isSameCell(cells[2][row], value)));
    return {
      rows: rows.length,
      overall: within([rows]),
      within: within(groupsOf(rows, [cells[2]])),
      groups: groups.map((group) => ({ rows: group.length, correlation: within([group]) })),
    };
  },

  rule({ evidence }, sheet) {
    const cases = evidence.cases.map(({ when, gives }) => {
      const [applies, holds, cells] = [
        testOf(sheet, when),
        testOf(sheet, gives.slice(0, 1)),
        sheet.cells(gives[0].column),
      ];
      const rows = sheet.where((row) => applies(row) && cells[row] !== null);
      const elsewhere = sheet.where((row) => !applies(row) && holds(row)).length;
      const othersAgree = gives
        .slice(1)
        .every((other) => String(sheet.where(testOf(sheet, [other]))) === String(sheet.where(holds)));
      return { rows: rows.length, exceptions: rows.filter((row) => !holds(row)).length, elsewhere, othersAgree };
    });
    return {
      rows: sum(cases, ({ rows }) => rows),
      exceptions: sum(cases, ({ exceptions }) => exceptions),
      cases: cases.map(({ othersAgree: _, ...counts }) => counts),
      asserts: { "all that it gives hold in the same rows": cases.every(({ othersAgree }) => othersAgree) },
    };
  },

  hotspot({ evidence: { levels } }, sheet) {
    const columns = levels.map(({ column }) => sheet.cells(column));
    const rows = sheet.complete(columns).length;
    const shares = levels.map(
      (level, at) => sheet.where(testOf(sheet, [level])).length / presentIn(columns[at]).length,
    );
    return { rows, count: sheet.where(testOf(sheet, levels)).length, expected: shares.reduce((a, b) => a * b, rows) };
  },

  contrast({ columns, evidence: { group, statistic } }, sheet) {
    const [values, isInside] = [sheet.numbers(columns.at(-1) as string), testOf(sheet, group)];
    const rows = sheet.complete(columns.map((name) => sheet.cells(name)));
    const [inside, outside] = [true, false].map((side) =>
      rows.filter((row) => isInside(row) === side).map((row) => values[row]),
    );
    const centreOf = { mean, median }[statistic];
    return { rows: inside.length, inside: centreOf(inside), outside: centreOf(outside) };
  },

  outcome({ columns: [driver, target], evidence: { shape, value, means } }, sheet) {
    if (shape !== "groups" || !means) return undefined;
    const asNumber = (cell: Cell): number =>
      value === undefined || cell === null ? numberOf(cell) : Number(cell === value);
    return { means: groupMeans(sheet, driver, sheet.cells(target).map(asNumber), means) };
  },
};
