import { range } from "d3-array";
import { type Fact, fact } from "../known/fact.js";
import { about } from "../pattern.js";
import { roundTo } from "../tables/table.js";
import { isoDay, isoTime, type Plant, plant, type Scene } from "./scene.js";

/** Monday 2 January 2006. */
const FIRST_DAY = 13_150;

/** The stamp of each period of a calendar. */
export const CALENDARS = {
  hourly: (period: number): string => isoTime(FIRST_DAY + period / 24),
  daily: (period: number): string => isoDay(FIRST_DAY + period),
  "business-day": (period: number): string => isoDay(FIRST_DAY + 7 * Math.floor(period / 5) + (period % 5)),
  weekly: (period: number): string => isoDay(FIRST_DAY + 7 * period),
  monthly: (period: number): string => new Date(Date.UTC(1940, period)).toISOString().slice(0, 10),
};

type Calendar = keyof typeof CALENDARS;

/** One of the calendars in which the scene's rows span a lifetime at most. */
function calendarFor({ rows, random }: Scene): Calendar {
  const mostRows: Record<Calendar, number> = {
    hourly: 1e7,
    daily: 1e4,
    "business-day": 1e4,
    weekly: 1e3,
    monthly: 1e3,
  };
  return random.pick((Object.keys(CALENDARS) as Calendar[]).filter((calendar) => rows <= mostRows[calendar]));
}

/** A measure of unit noise around `level`. */
export function addSeries(
  scene: Scene,
  label: string,
  level: (row: number) => number,
  spread = (_: number) => 1,
): string {
  const decimals = scene.conditions.decimals + 1;
  return scene.addWithHoles(
    label,
    scene.each((row) => roundTo(300 + 10 * (level(row) + spread(row) * scene.random.normal()), decimals)),
  );
}

export const gaps: Plant = plant(30, (scene) => {
  const calendar = calendarFor(scene);
  const [run, singles] = [scene.share(0.01, 3), 2];
  const start = Math.floor(scene.rows * scene.random.between(0.4, 0.6));
  const absent = new Set([5, scene.rows - 4, ...range(start, start + run)]);
  const periods = range(scene.rows + run + singles).filter((period) => !absent.has(period));
  const name = scene.add("time", periods.map(CALENDARS[calendar]));
  return [fact(`${run + singles} ${calendar} periods are absent from ${name}`, about("gap", [name], run + singles))];
});

export const changes: Plant = plant(100, (scene) => {
  const calendar = scene.rows > 10_000 ? "hourly" : "daily";
  const [period, { rows }] = [calendar === "hourly" ? 24 : 7, scene];
  const at = (low: number, high: number): number => Math.floor(rows * scene.random.between(low, high));
  const [shiftAt, spikeAt, spikeRows] = [at(0.3, 0.7), at(0.2, 0.8), scene.share(0.002, 2)];
  scene.add("time", scene.each(CALENDARS[calendar]));
  const says = (kind: string, level: (row: number) => number): Fact => {
    const name = addSeries(scene, kind, level);
    return fact(`a ${kind} in ${name}`, about(kind, [name]));
  };
  return [
    says("trend", (row) => (5 * row) / rows),
    says("cycle", (row) => 2 * Math.sin((2 * Math.PI * row) / period)),
    says("shift", (row) => (row >= shiftAt ? 3 : 0)),
    says("spike", (row) => (row >= spikeAt && row < spikeAt + spikeRows ? 12 : 0)),
  ];
});

export const cadenceChange: Plant = plant(100, (scene) => {
  const turn = Math.floor(scene.rows * scene.random.between(0.4, 0.7));
  const minutes = scene.each((row) => (row < turn ? 15 * row : 15 * turn + 60 * (row - turn)));
  const name = scene.add(
    "time",
    minutes.map((minute) => isoTime(FIRST_DAY + minute / 1440)),
  );
  return [fact(`${name} goes from quarter hours to hours`, about("cadence-change", [name]))];
});

export const partialPeriod: Plant = plant(1000, (scene) => {
  const days = Math.min(365, scene.share(0.02));
  const [usual, short] = [range(days).filter((day) => day !== days >> 1), Math.ceil(scene.rows / days / 12)];
  const events = scene.each((row) => (row < short ? days >> 1 : usual[row % usual.length])).sort((a, b) => a - b);
  const name = scene.add("day", events.map(CALENDARS.daily));
  return [fact(`one day of ${name} has a twelfth of the rows`, about("partial-period", [name]))];
});

export const panel: Plant = plant(100, (scene) => {
  const entities = Math.max(4, Math.floor(Math.sqrt(scene.rows) / 3));
  const periods = Math.ceil((scene.rows + 3) / entities);
  const cells = range(entities * periods).filter((cell) => cell < periods + 8 || cell >= periods + 11);
  const kept = cells.slice(0, scene.rows);
  const entity = scene.add("entity", scene.asLabels(kept.map((cell) => Math.floor(cell / periods))));
  const time = scene.add(
    "time",
    kept.map((cell) => CALENDARS.weekly(cell % periods)),
  );
  return [
    fact(`a panel of ${entity} by ${time}`, about("panel", [entity, time])),
    fact(`one ${entity} lacks 3 weeks`, about("gap", [time], 3)),
    fact(`key (${entity}, ${time})`, about("key", [entity, time])),
  ];
});
