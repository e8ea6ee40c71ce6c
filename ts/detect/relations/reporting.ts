// The parts of a result that every relation fills in the same way.
import type { Cell } from "../../column/cell.js";
import type { FrameColumn } from "../../frame/frame.js";
import { FIRST_YEAR, LAST_YEAR } from "../../frame/time/time-parts.js";
import type { BarsChart } from "../chart.js";
import type { PassContext, PassResult } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import type { Evidence } from "../finding.js";
import { labelOf, showCell, showStatistic } from "../wording.js";
import type { GroupMean } from "./groups.js";

export const measuredOn = (
  columns: readonly FrameColumn[],
  rows: number,
  examples: ArrayLike<number> = [],
): Evidence => ({
  rows,
  exceptions: 0,
  exampleRows: firstExamples(examples),
  ...maskedIn(columns),
});

export const againstTheRest = (y: BarsChart["y"], inside: number, outside: number): BarsChart => ({
  type: "bars",
  y,
  labels: ["these rows", "the rest"],
  values: [inside, outside],
  highlighted: [0],
});

/** The coverage of a search of the sample. A count whose name ends in `LeftOut` is the work of a cap. */
export function searchCoverage({ frame }: PassContext, counts: Record<string, number>): PassResult["coverage"] {
  const isCut = ([name]: [string, number]): boolean => name.endsWith("LeftOut");
  const shown = Object.entries(counts).filter((count) => count[1] > 0 || !isCut(count));
  const { rowsScreened = frame.sampleRows.length } = counts;
  return {
    status: shown.some(isCut) ? "capped" : rowsScreened < frame.rowCount ? "sampled" : "exact",
    counts: { rowsScreened, ...Object.fromEntries(shown) },
  };
}

/** "0.2 to 0.9", or one number where both ends read alike. */
export const rangeOf = (numbers: readonly number[], show: (value: number) => string): string =>
  [...new Set([Math.min(...numbers), Math.max(...numbers)].map((end) => show(end)))].join(" to ");

/** "from 3 where a is "x" to 9 where it is "y"", for groups in the order of their means. */
export function showExtremes(column: string, groups: readonly GroupMean[], show: (mean: Cell) => string): string {
  const [low, high] = [groups[0], groups[groups.length - 1]];
  return `from ${show(low.mean)} where ${column} is ${showCell(low.value)} to ${show(high.mean)} where it is ${showCell(high.value)}`;
}

const DATETIME = /^\d{4}-\d\d-\d\dT/;

/** Times that lie so many milliseconds apart are cut to this many letters: to the day, the minute or the second. */
const TIME_PRECISIONS = [
  { apart: 10 * 86_400_000, letters: "2000-01-01".length },
  { apart: 10 * 60_000, letters: "2000-01-01T00:00".length },
  { apart: 10_000, letters: "2000-01-01T00:00:00".length },
];

function showingTimesApart(times: readonly string[]): (time: Cell) => string {
  // With a zone, so that the machine's own plays no part.
  const instants = times.map((time) => Date.parse(`${time.slice(0, 19)}Z`));
  const span = Math.max(...instants) - Math.min(...instants);
  const letters = TIME_PRECISIONS.find(({ apart }) => span >= apart)?.letters;
  return (time) => {
    const cut = String(time).slice(0, letters);
    return labelOf(letters && cut.includes("T") && String(time).endsWith("Z") ? `${cut}Z` : cut);
  };
}

/** Writes statistics with digits enough to tell these apart. Those that may all be years take no comma. */
export function showingApart(statistics: readonly Cell[]): (statistic: Cell) => string {
  if (statistics.every((statistic) => DATETIME.test(String(statistic))))
    return showingTimesApart(statistics.map(String));
  const ends = statistics.map(Number).sort((a, b) => a - b);
  const closeness = Math.abs(ends[0]) / (ends[ends.length - 1] - ends[0]);
  const digits = closeness > 10 && closeness < 1e12 ? 1 + String(Math.round(closeness)).length : 3;
  const mayBeYears = ends.every((end) => end >= FIRST_YEAR && end <= LAST_YEAR);
  return (statistic) =>
    mayBeYears ? showStatistic(statistic, digits).replace(",", "") : showStatistic(statistic, digits);
}
