import type { JSX } from "preact";

/** A value that is not zero always shows, and one that a finding is about catches the eye. */
const LEAST_HEIGHT = 1.5;
const LEAST_MARKED_HEIGHT = 5;

interface UprightProps {
  left: number;
  right: number;
  from: number;
  to: number;
  isMarked?: boolean;
  title: string;
}

/** One upright bar, between two heights. */
export function Upright({ left, right, from, to, isMarked, title }: UprightProps): JSX.Element | false {
  const height = Math.max(isMarked ? LEAST_MARKED_HEIGHT : LEAST_HEIGHT, Math.abs(from - to));
  const gap = Math.min(1.5, (right - left) / 5);
  return (
    from !== to && (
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
    )
  );
}
