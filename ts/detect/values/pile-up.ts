import { type Cell, cellAt } from "../../column/cell.js";
import { endsOf, type Level, rowsIn } from "../../frame/ends.js";
import type { FrameColumn } from "../../frame/frame.js";
import { histogramChart } from "../column-charts.js";
import { defineDetector } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { beatsChance, logPoissonTail } from "../stats/tails.js";
import { labelOf, rowsOutOf, showCount, showNumber, showShare } from "../wording.js";
import { examplesWhere, rowsWhere, whereSameAs } from "./rows-where.js";
import { type Candidate, strongest } from "./strongest.js";

/** `rows` counts the rows where the column is present, and there are no `exceptions`. */
export interface PileUpEvidence {
  /** A cap is the largest finite value and a floor the smallest. */
  side: "cap" | "floor";
  value: Cell;
  count: number;
  /** The most rows that any of the five nearest distinct values has. */
  nearbyCount: number;
}

/** A scale from 0 to 10 has eleven points, and people do favour its ends. */
const FEWEST_VALUES = 12;
const FEWEST_ROWS = 8;
const LEAST_SHARE = 0.001;
const NEARBY = 5;
/** The pile's rows, as a multiple of the mean of the nearby values' rows, and of the most that any of them has. */
const LEAST_HEIGHT = 6;
const LEAST_LEAD = 3;

interface Pile extends Candidate {
  side: PileUpEvidence["side"];
  level: Level;
  nearbyCount: number;
}

const mostRows = (levels: readonly Level[]): number => Math.max(...levels.map(({ count }) => count));

/** Where other values tower over their neighbours too, as prices and round numbers do, the last one is no news. */
function isLumpy(inner: readonly Level[], pile: Level, height: number): boolean {
  return inner.some(({ count }, at) => {
    const beside = [inner[at - 1], inner[at + 1]];
    return beside.every(Boolean) && count >= pile.count / 3 && count >= (mostRows(beside) * height) / 2;
  });
}

/** A share cannot pass 1, or 100%, so nothing was cut off there. */
const isWhole = (side: Pile["side"], { value }: Level): boolean => side === "cap" && (value === 1 || value === 100);

function pileAt(column: FrameColumn, end: Level[], side: Pile["side"], tried: number): Pile | undefined {
  const [level, ...inner] = end;
  const share = level.count / column.usable.present;
  const nearbyCount = mostRows(inner.slice(0, NEARBY));
  const height = level.count / (rowsIn(inner.slice(0, NEARBY)) / NEARBY);
  // Amounts start at 0 and counts at one step, often with their commonest value.
  const isNaturalEnd = level.value === 0 || (side === "floor" && inner[0].value === 2 * level.value);
  if (isNaturalEnd || share < LEAST_SHARE || height < LEAST_HEIGHT || level.count < nearbyCount * LEAST_LEAD)
    return undefined;
  if (isLumpy(inner, level, height) || !beatsChance(logPoissonTail(level.count, nearbyCount), tried)) return undefined;
  const score = (isWhole(side, level) ? 30 : 56) + 14 * Math.min(1, Math.sqrt(10 * share));
  return { column, side, level, nearbyCount, score };
}

function pilesIn(column: FrameColumn, tried: number): (Pile | undefined)[] {
  const { numbers, distinct, infinite, top } = column.usable;
  if (!numbers || distinct - infinite < FEWEST_VALUES || top.counts[0] < FEWEST_ROWS) return [];
  return endsOf(numbers).map((end, at) =>
    end[0].count < FEWEST_ROWS ? undefined : pileAt(column, end, at === 0 ? "floor" : "cap", tried),
  );
}

export const pileUp = defineDetector<"pile-up", PileUpEvidence>({
  id: "pile-up",
  summary: "Values are capped or floored.",
  budget: "quick",
  cellFields: ["value"],
  run(context) {
    const measures = context.frame.columns.filter(({ role }) => role === "measure");
    const piles = measures.flatMap((column) => pilesIn(column, 2 * measures.length));
    return strongest(piles, context, async ({ column, side, level, nearbyCount }) => {
      const { usable } = column;
      const value = cellAt(usable.column, level.firstRow);
      return {
        subject: side,
        severity: isWhole(side, level) ? "note" : "warning",
        evidence: {
          rows: usable.present,
          exceptions: 0,
          exampleRows: await examplesWhere([await whereSameAs(usable, level.firstRow)], context.runner),
          ...maskedIn([column]),
          side,
          value,
          count: level.count,
          nearbyCount,
        },
        chart: () => histogramChart(column, [{ value: level.value, label: side }]),
      };
    });
  },
  claim({ columns, evidence: { side, value, count, rows, nearbyCount } }) {
    const [limited, inside] = side === "cap" ? ["capped", "below"] : ["floored", "above"];
    const pile = `${rowsOutOf(count, rows)} (${showShare(count / rows)}) sit there`;
    const nearby = `at most ${showCount(nearbyCount)} at each value just ${inside}`;
    const shown = typeof value === "number" && value % 1 !== 0 ? showNumber(value, 7) : labelOf(value);
    return `${columns[0]} looks ${limited} at ${shown}: ${pile}, against ${nearby}.`;
  },
  rows: async ({ columns, evidence, runner }) =>
    rowsWhere([await whereSameAs(columns[0].usable, evidence.exampleRows[0])], runner),
});
