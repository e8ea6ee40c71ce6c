import type { JSX } from "preact";

const ISO_DATE = /(\d{4}-\d\d(?:-\d\d)?)/;
const OPTION_NAME = /`([\w.]+)`/;

const marked = (text: string, pattern: RegExp, Tag: "time" | "code"): JSX.Element => (
  <>{text.split(pattern).map((part, position) => (position % 2 ? <Tag>{part}</Tag> : part))}</>
);

/** Text whose dates never break at their hyphens. */
export const Sentence = ({ text }: { text: string }): JSX.Element => marked(text, ISO_DATE, "time");

/** A message of the library's, which names options in backticks. */
export const Message = ({ text }: { text: string }): JSX.Element => marked(text, OPTION_NAME, "code");
