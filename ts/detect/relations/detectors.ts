export const RELATION_DETECTORS = [] as const;
