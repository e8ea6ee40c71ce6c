export const STRUCTURE_DETECTORS = [] as const;
