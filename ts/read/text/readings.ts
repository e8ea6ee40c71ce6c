// The vocabulary of crates/text/src/convert: how a column may be read, and what one block of it gave.
import type { NumberChunk, TextChunk } from "../../column/chunk.js";

/** Bits, in order of preference. A column takes the first reading that fits all its cells. */
export const Reading = {
  Empty: 1 << 0,
  Integer: 1 << 1,
  Point: 1 << 2,
  Comma: 1 << 3,
  Unsigned: 1 << 4,
  ExactPoint: 1 << 5,
  ExactComma: 1 << 6,
  Boolean: 1 << 7,
  YearFirst: 1 << 8,
  MonthName: 1 << 9,
  DayFirst: 1 << 10,
  MonthFirst: 1 << 11,
  ShortYearFirst: 1 << 12,
  Text: 1 << 13,
} as const;

export const ANY_READING = Reading.Text * 2 - 1;
export const WITH_POINT = Reading.Point | Reading.ExactPoint;
export const WITH_COMMA = Reading.Comma | Reading.ExactComma;
export const FLOATS = Reading.Point | Reading.Comma;
export const EXACT = Reading.ExactPoint | Reading.ExactComma;
export const YEAR_LAST = Reading.DayFirst | Reading.MonthFirst;
export const DATES = Reading.YearFirst | Reading.MonthName | YEAR_LAST | Reading.ShortYearFirst;

export const firstReading = (readings: number): number => readings & -readings;

/** Bits for what some cell showed. */
export const Trait = {
  Fractional: 1 << 0,
  /** An integer that a float may round. */
  Huge: 1 << 1,
  /** The rival reading (the other decimal mark, or the other order of day and month) gives another value. */
  Ambiguous: 1 << 2,
  /** The rival reading gives no value. */
  Proven: 1 << 3,
  Zoned: 1 << 4,
  Unzoned: 1 << 5,
  /** A cell that is not empty was taken as missing. */
  Blanked: 1 << 6,
  /** (5) or 5-, which may be a negative number, a footnote or a grade. */
  DoubtfulSign: 1 << 7,
  /** (1,200) or 4.5-, which shows that the column writes its negative numbers so. */
  CertainSign: 1 << 8,
  /** A number such as 12E3, which may be a code. */
  CodeWithE: 1 << 9,
  /** A date that cannot start with its year. */
  YearLast: 1 << 10,
} as const;

/** Missing wherever they stand, except that `NA` may be a code. */
export const MISSING_IN_TEXT = ["NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "NaN", "nan", "\\N"];

/** Missing among numbers, dates and booleans. In text, the further ones are names and labels. */
export const USUAL_MISSING = [...MISSING_IN_TEXT, "None", "Null", "NAN", "-nan", "NaT", "na", "N/a", "#NA"];

export interface Plan {
  readings: number;
  /** The least scale of the first reading: decimal places, or 0 for days, 1 for microseconds and 2 for nanoseconds. */
  scale: number;
  missing: string[];
  takesUsualMissing: boolean;
  /** The user named the type, so leading zeros may be dropped and long numbers rounded. */
  isDeclared: boolean;
  /** Fractions and times of day do not fit. */
  isWhole: boolean;
  /** Every date reading also takes the forms that are never ambiguous. */
  mixesDates: boolean;
  /** (5) and 5- fit as negative numbers. Their trait then lets the whole column decide. */
  takesDoubtfulSigns: boolean;
}

export const OPEN_PLAN: Plan = {
  readings: ANY_READING,
  scale: 0,
  missing: [],
  takesUsualMissing: true,
  isDeclared: false,
  isWhole: false,
  mixesDates: false,
  takesDoubtfulSigns: true,
};

export interface Plans {
  plans: Plan[];
  choices: Uint32Array;
  usualMissing: string[];
}

/** Sends each distinct plan once. `fallback` serves any column past the last. */
export function packPlans(columns: readonly Plan[], fallback: Plan): Plans {
  const plans = [fallback];
  const positions = new Map<string, number>();
  const choices = Uint32Array.from(columns, (plan) => {
    const key = JSON.stringify(plan);
    if (!positions.has(key)) positions.set(key, plans.push(plan) - 1);
    return positions.get(key) as number;
  });
  return { plans, choices, usualMissing: USUAL_MISSING };
}

/** One block of one column. */
export interface Part {
  /** 0 if none fits. */
  reading: number;
  scale: number;
  traits: number;
  /** A bit for each of `USUAL_MISSING` that occurs. In text they are left in place. */
  spellings: number;
  /** Numbers written with a fraction or a separator. */
  marked: number;
  numbers?: NumberChunk;
  /** Text, or the digits of exact decimals. */
  text?: TextChunk;
  rejection?: { row: number; text: string };
}

/** A column's parts, with no part for a block that lacks the column. */
export type Parts = readonly (Part | undefined)[];

export const unionOf = (parts: Parts, bits: "traits" | "spellings"): number =>
  parts.reduce((union, part) => union | (part?.[bits] ?? 0), 0);

export const hasTraits = (parts: Parts, traits: number): boolean => (unionOf(parts, "traits") & traits) === traits;

export const hasUnprovenSigns = (parts: Parts): boolean =>
  hasTraits(parts, Trait.DoubtfulSign) && !hasTraits(parts, Trait.CertainSign);

/** Some value depends on the choice between rival readings, and none settles it. */
export const isUnsettled = (parts: Parts): boolean =>
  hasTraits(parts, Trait.Ambiguous) && !hasTraits(parts, Trait.Proven);
