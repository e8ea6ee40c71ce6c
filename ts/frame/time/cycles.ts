// The calendar's cycles, from the year to the hour, and whether a column's labels follow one of them.
import { civilDate } from "../../column/iso-time.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { firstDayOf, weekdayOf } from "./calendar.js";

/** A power of two above any cycle's number of places. */
const MOST_PLACES = 512;
/** Two labels must each come back this often in a later round, such as another week, to prove that they follow it. */
const FEWEST_RETURNS = 5;

/** A row of the sample, and its time in hours since 1970. */
export interface TimedRow {
  at: number;
  hour: number;
}

/** A row's place in a cycle, such as its weekday, and which round of the cycle that is. */
interface Place {
  place: number;
  round: number;
}

const CYCLES = [
  "year",
  "quarter",
  "month",
  "isoWeek",
  "week",
  "dayOfYear",
  "monthAndDay",
  "dayOfMonth",
  "weekday",
  "hour",
] as const;

type Cycle = (typeof CYCLES)[number];

function placesOf(hours: number): Record<Cycle, Place> {
  const day = Math.floor(hours / 24);
  const [year, month, dayOfMonth] = civilDate(day);
  const dayOfYear = day - firstDayOf(year * 12);
  const thursday = day - weekdayOf(day) + 3;
  const [weekYear] = civilDate(thursday);
  return {
    year: { place: year, round: 0 },
    quarter: { place: Math.ceil(month / 3), round: year },
    month: { place: month, round: year },
    isoWeek: { place: Math.floor((thursday - firstDayOf(weekYear * 12)) / 7), round: weekYear },
    week: { place: Math.floor(dayOfYear / 7), round: year },
    dayOfYear: { place: dayOfYear, round: year },
    monthAndDay: { place: month * 32 + dayOfMonth, round: year },
    dayOfMonth: { place: dayOfMonth, round: year * 12 + month },
    weekday: { place: weekdayOf(day), round: thursday },
    hour: { place: Math.floor(hours - 24 * day), round: day },
  };
}

/** Some rows on a clock that is `lead` hours ahead of their times. */
export class Cycles {
  readonly #rows: readonly TimedRow[];
  readonly #lead: number;
  /** Most columns fail within a few rows, so a row's places are found only on demand. */
  readonly #places: Record<Cycle, Place>[] = [];
  readonly #codeByPlace = new Uint16Array(MOST_PLACES);

  constructor(rows: readonly TimedRow[], lead: number) {
    this.#rows = rows;
    this.#lead = lead;
  }

  /** The cycles whose places fix the column's labels. */
  followedBy(index: ColumnIndex): Cycle[] {
    return CYCLES.filter((cycle) => !this.#clashes(index, cycle) && this.#follows(index, cycle));
  }

  #placeOf(position: number, cycle: Cycle): Place {
    this.#places[position] ??= placesOf(this.#rows[position].hour + this.#lead);
    return this.#places[position][cycle];
  }

  /** Whether two rows in one place of a cycle have different labels, as is nearly always so. */
  #clashes({ sample }: ColumnIndex, cycle: Cycle): boolean {
    const codes = this.#codeByPlace.fill(0);
    for (let position = 0; position < this.#rows.length; position++) {
      const code = sample.codes[this.#rows[position].at];
      if (code === 0) continue;
      const slot = this.#placeOf(position, cycle).place & (MOST_PLACES - 1);
      if (codes[slot] !== 0 && codes[slot] !== code) return true;
      codes[slot] = code;
    }
    return false;
  }

  /** Whether a column with no clash counts along with the cycle, or has labels that come back in every round. */
  #follows({ sample, numbers, distinct }: ColumnIndex, cycle: Cycle): boolean {
    const rounds = new Map<number, number>();
    const returns = new Uint16Array(distinct + 1);
    let offset: number | undefined;
    let countsAlong = true;
    for (const [position, { at }] of this.#rows.entries()) {
      const code = sample.codes[at];
      if (code === 0) continue;
      const { place, round } = this.#placeOf(position, cycle);
      if ((rounds.get(place) ?? round) !== round) returns[code]++;
      rounds.set(place, round);
      offset ??= sample.values[at] - place;
      countsAlong &&= sample.values[at] - place === offset;
    }
    if (countsAlong && rounds.size > 1) return true;
    const isCode = !numbers || (numbers.min >= 0 && numbers.max <= distinct + 1);
    const needed = distinct > FEWEST_RETURNS ? 2 : FEWEST_RETURNS;
    return isCode && returns.filter((count) => count >= needed).length >= Math.max(2, Math.min(distinct, 12) / 2);
  }
}
