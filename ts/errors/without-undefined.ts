/** For flat records with fixed keys. */
export const withoutUndefined = <Some extends object>(record: Some): Some =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Some;
