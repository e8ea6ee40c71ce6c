// Nearly every change is a share of rows that moved. This is the one measure of how far, and of whether by chance.
import { log } from "../detect/stats/logarithm.js";
import { logBinomialTail, logOverlapTail } from "../detect/stats/tails.js";
import { showShare } from "../detect/wording.js";
import type { Both } from "./both.js";

export interface Share {
  count: number;
  of: number;
}

/** Cohen's "small" effect: from 50% to 60%, from 2% to 6%, or from none to 1%. */
export const LEAST_EFFECT = 0.2;
/** From 50% to 85%, or from none to 15%. */
const LARGE_EFFECT = 0.8;

export const shareOf = ({ count, of }: Share): number => (of > 0 ? count / of : 0);

/** Cohen's h, along the chord and not the arc, so that it needs only square roots. From 0 to 2.83. */
export function effectBetween(before: number, after: number): number {
  const inside = Math.sqrt(before) - Math.sqrt(after);
  const outside = Math.sqrt(Math.max(0, 1 - before)) - Math.sqrt(Math.max(0, 1 - after));
  return 2 * Math.sqrt(inside * inside + outside * outside);
}

export const effectOf = ({ before, after }: Both<Share>): number => effectBetween(shareOf(before), shareOf(after));

export const hasRisen = ({ before, after }: Both<Share>): boolean => shareOf(after) > shareOf(before);

/** Fisher's exact test, two-sided: that dealing the rows of both tables at random would part the shares as far. */
export function logChanceOf(shares: Both<Share>): number {
  const { before, after } = shares;
  const higher = hasRisen(shares) ? after : before;
  return Math.LN2 + logOverlapTail(higher.count, higher.of, before.count + after.count, before.of + after.of);
}

/** A repeat takes two rows, so a table twice as long has up to four times as many by chance alone. */
export function logChanceOfRepeats({ before, after }: Both<Share>): number {
  const ratio = after.of / before.of;
  const odds = Math.max(ratio, ratio * ratio);
  return logBinomialTail(after.count, before.count + after.count, odds / (1 + odds));
}

/** A column takes about six tests, so that false findings of all kinds together stay under 1 comparison in 20. */
const FALSE_ALARM_RATE = 0.005;

/** Whether a result stands after correcting for every candidate that was tried. */
export const isUnlikely = (logChance: number, tried: number): boolean =>
  logChance < log(FALSE_ALARM_RATE / Math.max(1, tried));

export const isBeyondChance = (shares: Both<Share>, tried: number): boolean => isUnlikely(logChanceOf(shares), tried);

/** Beyond chance, and large enough to matter. */
export const hasMoved = (shares: Both<Share>, tried: number): boolean =>
  effectOf(shares) >= LEAST_EFFECT && isBeyondChance(shares, tried);

export const isLarge = (effect: number): boolean => effect >= LARGE_EFFECT;

/** A score that rises with the effect, from `least` to `most`. */
export const scoreOf = (effect: number, least: number, most: number): number =>
  least + (most - least) * Math.min(1, effect / (2 * LARGE_EFFECT));

/** "12% of rows, up from 3%" */
export const showMove = (shares: Both<Share>, noun: string): string =>
  `${showShare(shareOf(shares.after))} of ${noun}, ${hasRisen(shares) ? "up" : "down"} from ` +
  (shares.before.count === 0 ? "none" : showShare(shareOf(shares.before)));
