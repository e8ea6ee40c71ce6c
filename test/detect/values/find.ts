import { findingRows, profile } from "../../../ts/index.js";
import { range, seededRandom } from "../../support/tables.js";

export const find = async (kind, source, options = {}) =>
  (await profile(source, { detectors: [kind], workers: 0, ...options })).findings;

/** The positions of the rows behind a finding, as it would come back from storage. */
export const rowsBehind = async (source, finding, options = {}) =>
  (await findingRows(source, JSON.parse(JSON.stringify(finding)), { workers: 0, limit: 1e6, ...options })).rows.map(
    ({ row }) => row,
  );

export function normals(length, mean, sd, seed = 1) {
  const random = seededRandom(seed);
  return range(length, () => mean + sd * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
}

export const wholeNormals = (...shape) => normals(...shape).map(Math.round);

/** A copy with other values in some rows, given by row. */
export const planted = (values, byRow) => Object.assign([...values], byRow);
