export const TIME_DETECTORS = [] as const;
