/** Controls, line separators and the marks that reverse text: each could forge or hide what stands around it. */
const UNSEEN = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Users' text on one line, with every control character spelled out. */
export const visibleText = (text: string): string =>
  text.replace(UNSEEN, (letter) => SHORT_ESCAPES[letter] ?? `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
