// The pipeline, `availableDetectors()`, the `Finding` type and the docs' table of kinds all follow from this list.
import { datasetFiles } from "./dataset-files.js";
import type { FindingFrom } from "./detector.js";
import { RELATION_DETECTORS } from "./relations/detectors.js";
import { STRUCTURE_DETECTORS } from "./structure/detectors.js";
import { TIME_DETECTORS } from "./time/detectors.js";
import { VALUE_DETECTORS } from "./values/detectors.js";

export const DETECTORS = [
  datasetFiles,
  ...VALUE_DETECTORS,
  ...STRUCTURE_DETECTORS,
  ...TIME_DETECTORS,
  ...RELATION_DETECTORS,
] as const;

/** Narrow it by `kind` to get that kind's evidence. */
export type Finding = FindingFrom<(typeof DETECTORS)[number]>;
