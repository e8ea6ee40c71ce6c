import { dependency } from "./dependency.js";
import { duplicateRows } from "./duplicate-rows.js";
import { identity } from "./identity.js";
import { key } from "./key.js";
import { missingTogether } from "./missing-together.js";
import { missingWhen } from "./missing-when.js";
import { nearDuplicateRows } from "./near-duplicate-rows.js";
import { ordering } from "./ordering.js";
import { recoding } from "./recoding.js";

export const STRUCTURE_DETECTORS = [
  duplicateRows,
  key,
  recoding,
  identity,
  dependency,
  missingTogether,
  missingWhen,
  ordering,
  nearDuplicateRows,
] as const;
