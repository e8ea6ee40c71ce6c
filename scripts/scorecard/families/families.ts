import { CLINIC, CURVES, LEDGER, subtleChanges } from "./held-out-plants.js";
import { PRODUCTS, SUMS } from "./identity-plants.js";
import { addHardNoise, addIdleTime } from "./noise.js";
import { GROUPS, INTERACTIONS, PAIRS } from "./relation-plants.js";
import type { Conditions, Plant, Scene } from "./scene.js";
import { HOLES_AND_ORDER, KEYS_AND_DEPENDENCIES, reenteredRows, repeatedRows } from "./structure-plants.js";
import { hardSlice, leakyOutcome } from "./target-plants.js";
import { cadenceChange, changes, gaps, panel, partialPeriod } from "./time-plants.js";
import { SPOILED_NUMBERS, SPOILED_TEXT } from "./value-plants.js";

export interface Family {
  name: string;
  /** None, in a family where there is nothing to find. */
  plants: Plant[];
  /** Adds noise beyond the usual. */
  noise?(scene: Scene): void;
  /** Overrides what would be drawn. */
  conditions?: Partial<Conditions>;
  maxRows?: number;
  /** Its rows repeat, which links every column to every other. */
  repeatsRows?: boolean;
}

export const FAMILIES: Family[] = [
  { name: "spoiled-numbers", plants: SPOILED_NUMBERS },
  { name: "spoiled-text", plants: SPOILED_TEXT },
  { name: "keys", plants: KEYS_AND_DEPENDENCIES },
  { name: "holes", plants: HOLES_AND_ORDER },
  { name: "repeats", plants: [repeatedRows], repeatsRows: true },
  { name: "re-entries", plants: [reenteredRows], repeatsRows: true },
  { name: "sums", plants: SUMS },
  { name: "products", plants: PRODUCTS },
  { name: "pairs", plants: PAIRS },
  { name: "wide-pairs", plants: PAIRS, conditions: { noiseColumns: 200 }, maxRows: 1000 },
  { name: "groups", plants: GROUPS },
  { name: "interactions", plants: INTERACTIONS },
  { name: "gaps", plants: [gaps] },
  { name: "changes", plants: [changes] },
  { name: "cadence", plants: [cadenceChange] },
  { name: "partial", plants: [partialPeriod] },
  { name: "panel", plants: [panel] },
  { name: "leaks", plants: [leakyOutcome] },
  { name: "hard-slice", plants: [hardSlice] },
  { name: "noise", plants: [], conditions: { noiseColumns: 14 } },
  { name: "noise-wide", plants: [], conditions: { noiseColumns: 200 }, maxRows: 1000 },
  { name: "noise-tails", plants: [], noise: addHardNoise },
  { name: "noise-daily", plants: [], noise: (scene) => addIdleTime(scene, "daily"), maxRows: 10_000 },
];

export const HELD_OUT_FAMILIES: Family[] = [
  { name: "clinic", plants: CLINIC },
  { name: "ledger", plants: LEDGER },
  { name: "curves", plants: CURVES },
  { name: "subtle-changes", plants: [subtleChanges] },
  { name: "noise-events", plants: [], noise: (scene) => addIdleTime(scene, "events") },
  { name: "noise-sparse", plants: [], conditions: { noiseColumns: 25, missing: 0.6 } },
];
