import type { JSX } from "preact";

/** As many as styles/charts.css defines. */
const SERIES_COLOURS = 6;

export const seriesClass = (position: number): string => `series-${position % SERIES_COLOURS}`;

export function Legend({ labels }: { labels: string[] }): JSX.Element {
  return (
    <ul class="legend">
      {labels.map((label, position) => (
        <li key={label}>
          <i class={seriesClass(position)} />
          {label}
        </li>
      ))}
    </ul>
  );
}
