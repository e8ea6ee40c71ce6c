import { association } from "./association.js";
import { contrast } from "./contrast.js";
import { hotspot } from "./hotspot.js";
import { leakage } from "./leakage.js";
import { modelFailure } from "./model-failure.js";
import { outcome } from "./outcome.js";
import { predictable } from "./predictable.js";
import { rule } from "./rule.js";
import { simpson } from "./simpson.js";

export const RELATION_DETECTORS = [
  association,
  simpson,
  predictable,
  rule,
  contrast,
  hotspot,
  outcome,
  leakage,
  modelFailure,
] as const;
