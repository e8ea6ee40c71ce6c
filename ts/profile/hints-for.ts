import type { Hints } from "../frame/frame.js";

/** Hints that several tables share, without the columns that one of them lacks. */
export function hintsFor({ roles = {}, time, entity, exclude }: Hints, names: ReadonlySet<string>): Hints {
  const ifWhole = (given?: string | string[]): typeof given =>
    [given ?? []].flat().every((name) => names.has(name)) ? given : undefined;
  return {
    roles: Object.fromEntries(Object.entries(roles).filter(([name]) => names.has(name))),
    time: ifWhole(time),
    entity: ifWhole(entity),
    exclude: exclude?.filter((name) => names.has(name)),
  };
}
