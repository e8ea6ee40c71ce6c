import { profile } from "../../../ts/index.js";
import { range, seededRandom } from "../../support/tables.js";

export const TIME_KINDS = ["gap", "cadence-change", "partial-period", "panel", "trend", "cycle", "shift", "spike"];
export const [HOUR, DAY] = [3_600_000, 86_400_000];

/** From Monday 2024-01-01. */
export const dayAt = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);
export const timeAt = (milliseconds) => new Date(Date.UTC(2024, 0, 1) + milliseconds).toISOString();
export const monthAt = (month) => new Date(Date.UTC(2020, month, 1)).toISOString().slice(0, 10);

export function normalNoise(seed) {
  const random = seededRandom(seed);
  return () => range(12, random).reduce((sum, value) => sum + value, -6);
}

/** Row objects as a CSV file, so that dates arrive as they do from people. */
export const fileOf = (rows) =>
  new TextEncoder().encode(`${[Object.keys(rows[0]), ...rows.map(Object.values)].join("\n")}\n`);

export const profileTime = (rows, options = {}) => profile(fileOf(rows), { detectors: TIME_KINDS, ...options });

export const findingsIn = async (rows, options) => (await profileTime(rows, options)).findings;

export const claimsIn = async (rows, options) => (await findingsIn(rows, options)).map(({ claim }) => claim);

export const calendarPartsIn = ({ columns }) =>
  columns.filter(({ role }) => role === "calendar-part").map(({ name }) => name);
