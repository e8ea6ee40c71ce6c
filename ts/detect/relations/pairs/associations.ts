// The report's `associations`. Its size grows with the columns, not with the pairs.
import type { PassContext } from "../../detector.js";
import type { Associations } from "../../finding.js";
import { byPlace, type Variable } from "../variables.js";
import { isCorrelation, type Pair, scoresOf } from "./score.js";
import { byStrength, MOST_MATRIX_COLUMNS, MOST_PARTNERS, type Partner, type Screen, screen } from "./screen.js";

/** The screen is right to about this many parts in one. */
const PRECISION = 1000;

const rounded = (value: number): number => Math.round(value * PRECISION) / PRECISION + 0;

const byPosition = (a: Variable, b: Variable): number => a.column.position - b.column.position;

/** Each variable's partners, with exact scores in place of the screen's estimates. */
async function settled(context: PassContext, { variables, partners }: Screen): Promise<Map<Variable, Partner[]>> {
  const isEstimated = ({ ordered, column }: Variable): boolean =>
    !ordered || column.usable.missing + column.usable.infinite > 0;
  const estimated = new Set(variables.filter(isEstimated));
  const estimates = new Map<number, Pair>();
  const keyOf = (a: Variable, b: Variable): number =>
    Math.min(a.place, b.place) * 0x1000000 + Math.max(a.place, b.place);
  variables.forEach((own, at) => {
    for (const { variable: other, measure } of partners[at]) {
      const isRanked = measure === "spearman" || measure === "xi";
      if (!isRanked || !(estimated.has(own) || estimated.has(other))) continue;
      estimates.set(keyOf(own, other), own.place < other.place ? [own, other] : [other, own]);
    }
  });
  const scores = await scoresOf(context, [...estimates.values()]);
  const exact = new Map([...estimates.keys()].map((key, at) => [key, scores[at]]));
  const settle = (own: Variable, partner: Partner): Partner => {
    const { variable } = partner;
    if (!estimated.has(own) && !estimated.has(variable)) return partner;
    const { measure, value } = exact.get(keyOf(own, variable)) ?? partner;
    if (!isCorrelation({ measure }) || (own.ordered && variable.ordered)) return { variable, measure, value };
    // Two labels were screened as 0 and 1, in no meaningful order.
    return { variable, measure: own.grouped && variable.grouped ? "cramers-v" : "eta", value: Math.abs(value) };
  };
  return new Map(
    variables.map((own, at) => [own, partners[at].map((partner) => settle(own, partner)).sort(byStrength)]),
  );
}

/** The columns with the strongest partners. */
function matrixScreen(context: PassContext, { variables, partners }: Screen): Promise<Screen> {
  const strength = ({ place }: Variable): number => Math.abs(partners[place][0]?.value ?? 0);
  const chosen = variables.toSorted((a, b) => strength(b) - strength(a)).slice(0, MOST_MATRIX_COLUMNS);
  return screen(context, chosen.sort(byPlace), MOST_MATRIX_COLUMNS);
}

export async function associationsOf(context: PassContext, whole: Screen): Promise<Associations> {
  const lists = await settled(context, whole);
  const isWide = whole.variables.length > MOST_MATRIX_COLUMNS;
  const matrix = isWide ? await settled(context, await matrixScreen(context, whole)) : lists;
  const shown = [...matrix.keys()].sort(byPosition);
  const rowOf = (own: Variable): (number | null)[] => {
    const values = new Map(matrix.get(own)?.map(({ variable, value }) => [variable, rounded(value)]));
    return shown.map((other) => (other === own ? 1 : (values.get(other) ?? null)));
  };
  return {
    partners: whole.variables.toSorted(byPosition).map((own) => ({
      column: own.column.name,
      strongest: (lists.get(own) ?? [])
        .slice(0, MOST_PARTNERS)
        .map(({ variable, measure, value }) => ({ column: variable.column.name, measure, value: rounded(value) })),
    })),
    matrix: { columns: shown.map(({ column }) => column.name), values: shown.map(rowOf) },
  };
}
