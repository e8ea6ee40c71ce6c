export const VALUE_DETECTORS = [] as const;
