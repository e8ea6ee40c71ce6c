/** Country, state and currency codes are no longer than this. */
const CODES = new Map([
  ["NA", /^(?=\d{0,3}[A-Z])[A-Z\d]{1,4}$/],
  ["na", /^[a-z]{2,3}$/],
]);
const MARKS = /^[^\p{L}\p{N}\s]+$/u;

/**
 * Whether a spelling of "missing" is written like most of the column's other values, and so is one of them. `NA` among
 * country codes is Namibia, and `-` beside `+` is a sign.
 */
export function isLabelAmong(spelling: string, others: readonly string[]): boolean {
  const like = MARKS.test(spelling) ? MARKS : CODES.get(spelling);
  return like !== undefined && others.filter((other) => like.test(other)).length > others.length / 2;
}
