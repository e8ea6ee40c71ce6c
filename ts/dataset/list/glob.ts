export interface Glob {
  /** The folders before the first wildcard, with no slash at the end. */
  base: string;
  /** How many folders deep a match can lie below `base`. */
  depth: number;
  /** Takes a name relative to `base`. */
  matches(name: string): boolean;
}

const WILDCARD = /[*?[{]/;

export const hasWildcard = (text: string): boolean => WILDCARD.test(text);

export async function parseGlob(pattern: string): Promise<Glob> {
  const { default: picomatch } = await import("picomatch/posix.js");
  const cut = pattern.lastIndexOf("/", pattern.search(WILDCARD));
  const rest = pattern.slice(cut + 1);
  return {
    base: pattern.slice(0, Math.max(0, cut)),
    depth: rest.includes("**") ? Infinity : rest.split("/").length - 1,
    matches: picomatch(rest, { nonegate: true }),
  };
}
