import { type Shape, uniformShape } from "./shape.js";

export const floats = (rows: number, width: number): Shape =>
  uniformShape("floats", rows, width, (stream) => `normal(i, ${stream})`);

/** Floats as a person would save them: a few digits each. */
export const readings = (rows: number, width: number): Shape =>
  uniformShape("readings", rows, width, (stream) => `round(normal(i, ${stream}), 4)`);

const sentence = (stream: number, words: number): string =>
  `concat_ws(' ', ${Array.from({ length: words }, (_, at) => `word(skewed(i, ${stream + at}, 20000))`).join(", ")})`;

export const uniqueText = (rows: number): Shape => ({
  name: "text",
  rows,
  columns: [
    ["id", "md5(i::VARCHAR)"],
    ["name", sentence(10, 2)],
    ["url", "'https://example.com/' || word(below(i, 1, 50)) || '/' || below(i, 2, 1e9)"],
    ["comment", sentence(20, 8)],
  ],
});

/** Ten columns: numbers and labels in turn, both made from the same whole number. */
const numbersAndLabels = (name: string, rows: number, draw: (stream: number) => string): Shape =>
  uniformShape(name, rows, 10, (stream) => (stream % 2 ? `'v' || (${draw(stream)})` : draw(stream)));

/** Shapes that break fast paths. */
export const AWKWARD_SHAPES: [title: string, shape: (rows: number) => Shape][] = [
  ["Heavy skew", (rows) => numbersAndLabels("skew", rows, (at) => `floor(pow(uniform(i, ${at + 1}), -1.5))::BIGINT`)],
  ["All unique", (rows) => numbersAndLabels("unique", rows, (at) => `below(i, ${at}, 1e15)`)],
  ["All equal", (rows) => numbersAndLabels("equal", rows, () => "7")],
  ["Mostly null", (rows) => numbersAndLabels("null", rows, (at) => `if(uniform(i, ${at}) < 0.02, i % 997, NULL)`)],
  ["Long strings", (rows) => uniformShape("long", rows / 100, 2, (at) => `repeat(${sentence(at * 10, 8)}, 100)`)],
];
