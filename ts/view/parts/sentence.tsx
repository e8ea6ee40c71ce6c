import type { JSX } from "preact";

const ISO_DATE = /(\d{4}-\d\d(?:-\d\d)?)/;

/** Text whose dates never break at their hyphens. */
export function Sentence({ text }: { text: string }): JSX.Element {
  return <>{text.split(ISO_DATE).map((part, position) => (position % 2 ? <time>{part}</time> : part))}</>;
}
