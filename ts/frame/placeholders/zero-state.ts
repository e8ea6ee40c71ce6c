import type { ColumnIndex } from "../../index/column-index.js";
import type { IndexedColumn } from "../frame.js";

const MOST_STATES = 12;
/** Fewer rows than this may share a label by chance. */
const FEWEST_ZEROS = 3;
const LEAST_AGREEMENT = 0.9;

/** Whether the zeros are the rows of a label or of another 0, as takings are 0 when a shop is closed or has no visitor. */
export function isZeroAState(index: ColumnIndex, others: readonly IndexedColumn[]): boolean {
  const { values } = index.sample;
  const zeros = [...values.keys()].filter((place) => values[place] === 0);
  if (zeros.length < FEWEST_ZEROS) return false;
  return others.some(({ raw: { distinct, sample } }) => {
    const isState = distinct <= MOST_STATES || sample.values[zeros[0]] === 0;
    const state = sample.codes[zeros[0]];
    if (!isState || state === 0 || zeros.some((place) => sample.codes[place] !== state)) return false;
    return zeros.length >= sample.codes.filter((code) => code === state).length * LEAST_AGREEMENT;
  });
}
