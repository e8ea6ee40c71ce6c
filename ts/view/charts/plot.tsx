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

/** For points and lines, which need no zero. It leaves room below the lowest, which would otherwise sit on the axis. */
export function closeScale(axis: Axis, values: number[]): AxisScale {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (low === high) return yScale(axis, [0, high || 1]);
  return yScale(axis, [low === 0 ? 0 : low - (high - low) / 10, high]);
}

/** The path of a line across the area. */
export const levelLine = (y: number): string => `M${AREA.left} ${y}H${AREA.right}`;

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
      <path class="grid-line" d={y.ticks.map(({ value }) => levelLine(y.place(value))).join("")} />
      {y.ticks.map(({ value, text }) => (
        <text key={value} x={AREA.left - 6} y={y.place(value) + 3.5} text-anchor="end">
          {text}
        </text>
      ))}
      {children}
      <path class="axis-line" d={levelLine(AREA.bottom)} />
      {spacedOut(x.ticks.map(({ value, text }) => ({ x: x.place(value), text }))).map((tick) => (
        <text key={tick.x} x={tick.x} y={AREA.bottom + 14} text-anchor="middle">
          {tick.text}
        </text>
      ))}
      {marks.map(({ value }) => (
        <path key={value} class="mark-line" d={`M${x.place(value)} ${AREA.top + 2}V${AREA.bottom}`} />
      ))}
      {markLabels.map((mark) => (
        <text key={mark.x} class="mark-text" x={mark.x} y={AREA.top - 4} text-anchor="middle">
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
