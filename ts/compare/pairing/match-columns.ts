// Which column of the second table is which column of the first.
import { distance as editDistance } from "fastest-levenshtein";
import type { FrameColumn } from "../../frame/frame.js";
import type { Runner } from "../../pool/runner.js";
import { type Both, mapBoth } from "../both.js";
import { byUniqueKey, lettersOf } from "../folds.js";
import { contentDistance, type Sketch, sketchOf } from "./likeness.js";

/** given: by `renamed`. name: the names differ only in case, spacing or punctuation. values: the content is alike. */
export type RenameSupport = "given" | "name" | "values";

export interface Match extends Both<FrameColumn> {
  support?: RenameSupport;
}

export interface Matching {
  /** In the second table's order. */
  matches: Match[];
  /** The dropped columns, and the added ones. */
  unmatched: Both<FrameColumn[]>;
  /** Pairs of those that were too far apart in position to be tried as a renaming. */
  pairsLeftOut: number;
}

/** About a second's work: 500 dropped columns against 500 added ones. */
const MOST_PAIRS = 250_000;
/** Among columns that look alike, the same place or a like name settles it. Each is worth this much distance. */
const HINT_WEIGHT = 0.1;
/** Flags, and other columns of so few values, look alike by chance. They need the same place or a like name too. */
const FEW_VALUES = 3;
const LEAST_NAME_LIKENESS = 0.5;

function nameLikeness(first: string, second: string): number {
  const [a, b] = [lettersOf(first), lettersOf(second)];
  if (Math.min(a.length, b.length) > 2 && (a.includes(b) || b.includes(a))) return 1;
  return 1 - editDistance(a, b) / Math.max(1, a.length, b.length);
}

/** Lower is likelier. */
function renameCost(sketches: Both<Sketch>, isInPlace: boolean): number | undefined {
  const { before, after } = mapBoth(sketches, ({ column }) => column);
  const distance = contentDistance(sketches);
  if (distance === undefined) return undefined;
  const likeness = nameLikeness(before.name, after.name);
  const isPlain = before.usable.distinct <= FEW_VALUES && before.raw.fingerprint !== after.raw.fingerprint;
  if (isPlain && !isInPlace && likeness < LEAST_NAME_LIKENESS) return undefined;
  return distance - HINT_WEIGHT * (Number(isInPlace) + likeness);
}

/** Where each unmatched column stands: after which matched column, and how far after. */
function placesOf(columns: readonly FrameColumn[], matches: readonly Match[]): Map<FrameColumn, string> {
  const anchors = new Map(
    matches.flatMap(({ before, after }, id) => [before, after].map((each) => [each, id] as const)),
  );
  let [anchor, offset] = [-1, 0];
  const placeOf = (column: FrameColumn): string => {
    [anchor, offset] = anchors.has(column) ? [anchors.get(column) as number, 0] : [anchor, offset + 1];
    return `${anchor}+${offset}`;
  };
  return new Map(columns.map((column) => [column, placeOf(column)]));
}

export async function matchColumns(
  columns: Both<readonly FrameColumn[]>,
  renamed: ReadonlyMap<string, string>,
  runner: Runner,
): Promise<Matching> {
  const matches: Match[] = [];
  const waiting = mapBoth(columns, (all) => new Set(all));
  const unmatched = (): Both<FrameColumn[]> => mapBoth(waiting, (rest) => [...rest]);
  const match = (before?: FrameColumn, after?: FrameColumn, support?: RenameSupport): void => {
    if (!before || !after || !waiting.before.has(before) || !waiting.after.delete(after)) return;
    waiting.before.delete(before);
    matches.push(before.name === after.name ? { before, after } : { before, after, support });
  };

  const named = mapBoth(columns, (all) => new Map(all.map((column) => [column.name, column])));
  for (const [from, to] of renamed) match(named.before.get(from), named.after.get(to), "given");
  for (const column of columns.before) match(column, named.after.get(column.name));
  const folded = mapBoth(unmatched(), (rest) => byUniqueKey(rest, ({ name }) => lettersOf(name)));
  for (const [key, column] of folded.before) match(column, folded.after.get(key), "name");

  const places = mapBoth(columns, (all) => placesOf(all, matches));
  const { leads, pairsLeftOut } = await likelyRenames(unmatched(), places, runner);
  for (const { before, after } of leads) match(before, after, "values");
  return { matches: matches.sort((a, b) => a.after.position - b.after.position), unmatched: unmatched(), pairsLeftOut };
}

async function likelyRenames(
  columns: Both<FrameColumn[]>,
  places: Both<Map<FrameColumn, string>>,
  runner: Runner,
): Promise<{ leads: Both<FrameColumn>[]; pairsLeftOut: number }> {
  let pairsLeftOut = columns.before.length * columns.after.length;
  if (pairsLeftOut === 0) return { leads: [], pairsLeftOut };
  const sketches = mapBoth(columns, (rest) => rest.map(sketchOf));
  const reach = Math.ceil(MOST_PAIRS / columns.before.length);
  const leads: (Both<FrameColumn> & { cost: number })[] = [];
  for (const [place, before] of sketches.before.entries()) {
    await runner.pause();
    const start = Math.max(0, Math.min(place - Math.floor(reach / 2), sketches.after.length - reach));
    for (const after of sketches.after.slice(start, start + reach)) {
      pairsLeftOut--;
      const cost = renameCost({ before, after }, places.before.get(before.column) === places.after.get(after.column));
      if (cost !== undefined) leads.push({ before: before.column, after: after.column, cost });
    }
  }
  return { leads: leads.sort((a, b) => a.cost - b.cost), pairsLeftOut };
}
