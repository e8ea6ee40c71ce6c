// Zeros that are the rows of a label or of another 0, as takings are 0 when a shop is closed or has no visitor.
import type { ColumnIndex } from "../../index/column-index.js";
import { byContent, type IndexedColumn } from "../frame.js";

const MOST_STATES = 12;
/** Each column with a suspect 0 is compared with each of these. */
const MOST_COLUMNS = 200;
/** Fewer rows than this may share a label by chance. */
const FEWEST_ZEROS = 3;
const LEAST_AGREEMENT = 0.9;

/** The columns that have a few labels or some zeros. A wide table keeps to those with the fewest values. */
export const stateColumns = (columns: readonly IndexedColumn[]): IndexedColumn[] =>
  columns
    .filter(({ raw }) => raw.distinct <= MOST_STATES || (raw.numbers?.zeros ?? 0) >= FEWEST_ZEROS)
    .sort((a, b) => a.raw.distinct - b.raw.distinct || byContent(a, b))
    .slice(0, MOST_COLUMNS);

/** Whether the zeros are all but the same rows as one label, or the 0, of one of the others. */
export function isZeroAState(index: ColumnIndex, others: readonly IndexedColumn[]): boolean {
  const { values } = index.sample;
  const zeros: number[] = [];
  for (let place = 0; place < values.length; place++) if (values[place] === 0) zeros.push(place);
  if (zeros.length < FEWEST_ZEROS) return false;
  return others.some(({ raw: { distinct, sample } }) => {
    const isState = distinct <= MOST_STATES || sample.values[zeros[0]] === 0;
    const state = sample.codes[zeros[0]];
    if (!isState || state === 0 || zeros.some((place) => sample.codes[place] !== state)) return false;
    return zeros.length >= sample.codes.filter((code) => code === state).length * LEAST_AGREEMENT;
  });
}
