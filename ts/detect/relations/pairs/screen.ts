// Screens every pair of variables, in blocks spread over the workers, for each one's strongest partners.
import { sampleRows } from "../../../index/sample-rows.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import type { AssociationMeasure } from "../../finding.js";
import { allVariables, isTwoValued, type KernelVariable, type Variable } from "../variables.js";

export interface Partner {
  variable: Variable;
  measure: AssociationMeasure;
  value: number;
}

export interface Screen {
  variables: readonly Variable[];
  /** For each variable, strongest first. */
  partners: Partner[][];
  pairs: number;
  rows: number;
}

const screenPairs = defineKernel<
  { variables: KernelVariable[]; split: number; keep: number; fewestRows: number },
  { partners: Int32Array; measures: Uint8Array; values: Float32Array }
>("screen_pairs");

/** In the order of Rust's `Measure`. */
const MEASURES = ["pearson", "spearman", "xi", "cramers-v", "eta"] as const;

export const MOST_PARTNERS = 10;

/** A table this narrow keeps every pair. */
export const MOST_MATRIX_COLUMNS = 50;

/** Any few rows lie near a line. */
const FEWEST_SHARED_ROWS = 10;

/** Pairs times rows. Past it a wide table is screened on fewer rows, but never on fewer pairs. */
const MOST_WORK = { quick: 4e8, standard: 4e8, deep: 3.2e9 };
const FEWEST_SCREENED_ROWS = 512;

/** A pair with a label cannot use SIMD, and costs about this many that can. */
const LABEL_PAIR_COST = 8;

/** These bound a job's memory: two blocks of cells, and a score for each of their pairs. */
const MOST_BLOCK_CELLS = 2_000_000;
const MOST_BLOCK_COLUMNS = 1280;

/** Less work than this is done before a second worker has its copy. */
const LEAST_SHARED_WORK = 2e7;

const pairsAmong = (count: number): number => (count * (count - 1)) / 2;

function workPerRow(variables: readonly Variable[], isLabel: (variable: Variable) => boolean): number {
  const numberPairs = pairsAmong(variables.filter((variable) => !isLabel(variable)).length);
  return numberPairs + (pairsAmong(variables.length) - numberPairs) * LABEL_PAIR_COST;
}

function thin<Cells extends Uint16Array | Float64Array>(cells: Cells, rows: Uint32Array): Cells {
  if (cells.length <= rows.length) return cells;
  const kept = cells.slice(0, rows.length) as Cells;
  for (let at = 0; at < rows.length; at++) kept[at] = cells[rows[at]];
  return kept;
}

export const byStrength = (a: Partner, b: Partner): number =>
  Math.abs(b.value) - Math.abs(a.value) || a.variable.place - b.variable.place;

/** The variables must be in their order by content. How they are cut into blocks changes no result. */
export async function screen(context: PassContext, variables: readonly Variable[], keep: number): Promise<Screen> {
  const { frame, budget, runner } = context;
  const isLabel = (variable: Variable): boolean => variable.grouped && !isTwoValued(variable);
  // In a very wide table, numbered groups are screened as numbers: xi still sees groups that differ in any order.
  const isCrowded = workPerRow(variables, isLabel) * FEWEST_SCREENED_ROWS > MOST_WORK[budget];
  const staysGrouped = (variable: Variable): boolean => isLabel(variable) && !(isCrowded && variable.ordered);
  const work = workPerRow(variables, staysGrouped);
  const rows = sampleRows(
    frame.sampleRows.length,
    Math.max(FEWEST_SCREENED_ROWS, Math.floor(MOST_WORK[budget] / work)),
  );
  const screened: KernelVariable[] = [];
  for (const variable of variables) {
    const { codes, values, ordered } = variable;
    const grouped = staysGrouped(variable) || isTwoValued(variable);
    screened.push({
      codes: thin(codes, rows),
      values: thin(values, rows),
      ordered: ordered || isTwoValued(variable),
      grouped,
    });
    if (rows.length < codes.length) await runner.pause();
  }

  const forWorkers = work * rows.length < LEAST_SHARED_WORK ? 1 : Math.ceil(Math.sqrt(2 * runner.width - 1));
  const size = Math.ceil(Math.min(variables.length / forWorkers, MOST_BLOCK_COLUMNS, MOST_BLOCK_CELLS / rows.length));
  const partners = variables.map((): Partner[] => []);
  const fewestRows = Math.max(3, Math.min(FEWEST_SHARED_ROWS, rows.length >> 1));
  const screenBlock = async (first: number, second: number): Promise<void> => {
    const split = first === second ? 0 : size;
    const block = [...screened.slice(first, first + split), ...screened.slice(second, second + size)];
    const found = await runner.run(screenPairs, { variables: block, split, keep, fewestRows });
    const placeOf = (position: number): number => (position < split ? first + position : second + position - split);
    found.partners.forEach((position, at) => {
      const list = partners[placeOf(Math.floor(at / keep))];
      const value = found.values[at];
      if (position < 0 || (list.length === keep && Math.abs(value) < Math.abs(list[keep - 1].value))) return;
      const partner = { variable: variables[placeOf(position)], measure: MEASURES[found.measures[at]], value };
      let place = list.length;
      while (place > 0 && byStrength(partner, list[place - 1]) < 0) place--;
      if (place < keep) list.splice(place, 0, partner);
      if (list.length > keep) list.pop();
    });
  };
  const jobs = [];
  for (let first = 0; first < variables.length; first += size) {
    for (let second = first; second < variables.length; second += size) jobs.push(screenBlock(first, second));
  }
  await Promise.all(jobs);
  return { variables, partners, pairs: pairsAmong(variables.length), rows: rows.length };
}

/** The screen of the whole table, which every relation starts from. Get it with `context.once`. */
export function tableScreen(context: PassContext): Promise<Screen> {
  const variables = context.once(allVariables);
  return screen(context, variables, variables.length > MOST_MATRIX_COLUMNS ? MOST_PARTNERS : variables.length);
}

/** On the scale of a correlation. Xi is nearer that of its square. */
export const strengthOf = ({ measure, value }: Pick<Partner, "measure" | "value">): number =>
  measure === "xi" ? Math.sqrt(Math.max(0, value)) : Math.abs(value);

/** How strongly the screen found two variables linked: 0 where neither is among the other's partners. */
export function screenedStrength({ partners }: Screen, a: Variable, b: Variable): number {
  const find = (own: Variable, other: Variable): Partner | undefined =>
    partners[own.place].find(({ variable }) => variable === other);
  const partner = find(a, b) ?? find(b, a);
  return partner ? strengthOf(partner) : 0;
}
