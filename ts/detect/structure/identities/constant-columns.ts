// A fit cannot see a column that has one value, such as a fee or a rate, and finds that value as a weight instead.
// Naming the column reads better, and keeps its cell out of a redacted report.
import { byContent, type FrameColumn } from "../../../frame/frame.js";
import { isTime } from "../../../frame/time/step.js";
import type { Runner } from "../../../pool/runner.js";
import type { Term } from "../recount/count-identities.js";
import { type FoundIdentity, recounted } from "./search-identities.js";

const constantIn = ({ usable }: FrameColumn): number => usable.top.values[0];

/** Any weight of 1 would match a column of ones. */
export const constantColumns = (columns: readonly FrameColumn[]): FrameColumn[] =>
  columns
    .filter(({ usable }) => usable.distinct === 1 && usable.numbers && !isTime(usable))
    .filter((column) => Math.abs(constantIn(column)) !== 1)
    .sort((a, b) => a.usable.missing - b.usable.missing || constantIn(b) - constantIn(a) || byContent(a, b));

/** The same identity with constant columns in place of their values, if they are present in all its rows. */
export async function withConstantsNamed(
  found: FoundIdentity,
  constants: readonly FrameColumn[],
  runner: Runner,
): Promise<FoundIdentity> {
  const inputs = found.columns.slice(0, -1);
  const columns = [...inputs];
  const positionOf = (column: FrameColumn): number =>
    columns.includes(column) ? columns.indexOf(column) : columns.push(column) - 1;
  const withFactor = (term: Term): Term => {
    const column = constants.find((constant) => Math.abs(constantIn(constant)) === Math.abs(term.weight));
    if (!column || term.previous) return term;
    return { weight: term.weight / constantIn(column), factors: [...term.factors, positionOf(column)] };
  };
  const below = constants.find(
    (constant) =>
      found.divisor.length === 0 && found.terms.every(({ weight }) => Math.abs(weight) === 1 / constantIn(constant)),
  );
  const terms = found.terms.map(below ? (term) => ({ ...term, weight: Math.sign(term.weight) }) : withFactor);
  const divisor = below ? [{ weight: 1, factors: [positionOf(below)] }] : found.divisor.map(withFactor);
  if (columns.length === inputs.length) return found;
  // The computed column stays last, also where a term reads it from the row before.
  const moved = (term: Term, at: number): Term =>
    found.terms[at].factors.includes(inputs.length) ? { ...term, factors: [columns.length] } : term;
  const named = { ...found, columns: [...columns, ...found.columns.slice(-1)], terms: terms.map(moved), divisor };
  const counted = await recounted(named, runner);
  const isSame = counted.tally.rows === found.tally.rows && counted.tally.exceptions === found.tally.exceptions;
  return isSame ? counted : found;
}
