import { sampleRows } from "../../../index/sample-rows.js";
import type { ScatterChart } from "../../chart.js";
import { sumOf } from "../../stats/sum-of.js";
import type { Term } from "../recount/count-identities.js";
import { columnFeature } from "./fit-features.js";
import type { Solution } from "./solve.js";

const MOST_POINTS = 200;

/** A column against its formula, in some rows of the sample. Exceptions lie off the diagonal. */
export function identityChart({ columns, terms, divisor }: Solution, formulaLabel: string): ScatterChart {
  const target = columns[columns.length - 1];
  const rows = Array.from(sampleRows(target.usable.sample.values.length, MOST_POINTS));
  const values = columns.map((column) => columnFeature(column, rows).values);
  const sum = (some: readonly Term[], row: number): number =>
    sumOf(some.map(({ weight, factors }) => factors.reduce((term, at) => term * values[at][row], weight)));
  const points = rows
    .map((_, row) => [sum(terms, row) / (divisor.length > 0 ? sum(divisor, row) : 1), values[columns.length - 1][row]])
    .filter((point) => point.every(Number.isFinite));
  const scale = target.role === "time" ? "date" : "number";
  return {
    type: "scatter",
    x: { label: formulaLabel, scale },
    y: { label: target.name, scale },
    xs: points.map(([x]) => x + 0),
    ys: points.map(([, y]) => y),
  };
}
