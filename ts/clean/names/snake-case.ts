/** A capital is whatever has a lower case, so that a second pass finds none. */
const CAPITAL = String.raw`\p{Changes_When_Lowercased}\p{M}*`;
const SMALL = String.raw`\p{Ll}\p{M}*`;

/** customer|ID, HTTP|Response and Q1|Sales, but not the plural in IDs. */
const WORD_START = new RegExp(
  String.raw`(?=${CAPITAL})(?:(?<=${SMALL})|(?<=${CAPITAL}|\p{N})(?=${CAPITAL}${SMALL})(?!${CAPITAL}s(?!${SMALL})))`,
  "gu",
);

/** Letters and digits of any script are kept. A name that has none becomes empty. */
export const snakeCase = (name: string): string =>
  name
    .replace(WORD_START, "_")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean)
    .join("_");
