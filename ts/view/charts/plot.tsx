import type { ComponentChildren, JSX } from "preact";
import type { Axis, Mark } from "../../detect/chart.js";
import { clip } from "../../detect/wording.js";
import { type AxisScale, axisScale } from "./axis-scale.js";

const WIDTH = 320;
const HEIGHT = 164;
/** The box that the data is drawn in. */
export const AREA = { left: 40, right: 312, top: 24, bottom: 130 };
/** About the width of one letter of a chart's text. */
export const LETTER_WIDTH = 5.8;
const MOST_TITLE_LETTERS = 44;

export const xScale = (axis: Axis, values: number[], left = AREA.left, right = AREA.right): AxisScale =>
  axisScale(axis, values, [left, right], 4);

export const yScale = (axis: Axis, values: number[]): AxisScale => axisScale(axis, values, [AREA.bottom, AREA.top], 3);

/** Moves a centred label in from the picture's edges. */
const centreOf = (x: number, text: string): number => {
  const half = (text.length * LETTER_WIDTH) / 2;
  return Math.max(half, Math.min(WIDTH - half, x));
};

/** The labels that fit side by side. Of two that overlap, the earlier stays. */
function spacedOut(labels: { x: number; text: string }[]): { x: number; text: string }[] {
  const kept: typeof labels = [];
  for (const { x: wanted, text } of labels) {
    const x = centreOf(wanted, text);
    const isClear = (other: (typeof labels)[number]): boolean =>
      Math.abs(other.x - x) > ((other.text.length + text.length + 2) * LETTER_WIDTH) / 2;
    if (kept.every(isClear)) kept.push({ x, text });
  }
  return kept;
}

interface PlotProps {
  x: AxisScale;
  y: AxisScale;
  marks?: Mark[];
  children: ComponentChildren;
}

/** Axes, grid and marks, around whatever is drawn in `AREA`. */
export function Plot({ x, y, marks = [], children }: PlotProps): JSX.Element {
  const yTitle = clip(y.label, MOST_TITLE_LETTERS);
  const markLabels = spacedOut(marks.map(({ value, label }) => ({ x: x.place(value), text: clip(label, 24) })));
  return (
    <svg class="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${y.label} by ${x.label}`}>
      {y.ticks.map(({ value, text }) => (
        <g key={value} transform={`translate(0 ${y.place(value)})`}>
          <line class="grid-line" x1={AREA.left} x2={AREA.right} />
          <text x={AREA.left - 6} dy="0.35em" text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      {children}
      <line class="axis-line" x1={AREA.left} x2={AREA.right} y1={AREA.bottom} y2={AREA.bottom} />
      {spacedOut(x.ticks.map(({ value, text }) => ({ x: x.place(value), text }))).map((tick) => (
        <text key={tick.x} x={tick.x} y={AREA.bottom + 14} text-anchor="middle">
          {tick.text}
        </text>
      ))}
      {marks.map(({ value }) => (
        <path key={value} class="mark-line" d={`M${x.place(value)} ${AREA.top + 2}V${AREA.bottom}`} />
      ))}
      {markLabels.map((mark) => (
        <text key={mark.x} class="mark-text" x={mark.x} y={AREA.top - 2} text-anchor="middle">
          {mark.text}
        </text>
      ))}
      <text class="axis-title" y={9}>
        {yTitle}
      </text>
      <text class="axis-title" x={AREA.right} y={HEIGHT - 4} text-anchor="end">
        {clip(x.label, MOST_TITLE_LETTERS)}
      </text>
    </svg>
  );
}

interface ColumnProps {
  left: number;
  right: number;
  from: number;
  to: number;
  isMarked?: boolean;
  title: string;
}

/** One upright bar, between two heights. A value that is not zero always shows. */
export function Upright({ left, right, from, to, isMarked, title }: ColumnProps): JSX.Element {
  const height = from === to ? 0 : Math.max(1.5, Math.abs(from - to));
  const gap = Math.min(1.5, (right - left) / 5);
  return (
    <rect
      class={isMarked ? "bar marked" : "bar"}
      x={left + gap / 2}
      width={right - left - gap}
      y={to < from ? from - height : from}
      height={height}
      rx={1}
    >
      <title>{title}</title>
    </rect>
  );
}
