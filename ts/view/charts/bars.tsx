import type { JSX } from "preact";
import type { BarsChart } from "../../detect/chart.js";
import { clip } from "../../detect/wording.js";
import { cellText } from "../parts/cell-text.js";
import { drawable, showOnAxis } from "./axis-scale.js";
import { AREA, closeScale, levelLine, Plot, yScale } from "./plot.js";
import { Upright } from "./upright.js";

/** Up to this many bars lie flat, each with its label. More stand upright, and share an axis. */
const MOST_FLAT_BARS = 8;
/** Where the least value is this share of the greatest, bars from zero would look alike, so points are drawn. */
const LEVEL_FROM = 0.75;

export interface FlatBar {
  label: string;
  value: number;
  text: string;
  isMarked?: boolean;
}

interface FlatBarsProps {
  bars: FlatBar[];
  /** The whole that the values are parts of, if they are. */
  full?: number;
  baseline?: number;
}

export function FlatBars({ bars, full = 0, baseline }: FlatBarsProps): JSX.Element {
  const values = [0, full, baseline ?? 0, ...bars.map(({ value }) => value)].map(drawable);
  const low = Math.min(...values);
  const span = Math.max(...values) - low || 1;
  const percent = (length: number): string => `${(100 * drawable(length)) / span}%`;
  return (
    <span class={full ? "flat-bars of-whole" : "flat-bars"}>
      {bars.map(({ label, value, text, isMarked }) => (
        <span class={isMarked ? "marked" : undefined}>
          <bdi title={label}>{cellText(label)}</bdi>
          <span class="track">
            {value !== 0 && <i style={{ left: percent(Math.min(0, value) - low), width: percent(Math.abs(value)) }} />}
            {baseline !== undefined && <b style={{ left: percent(baseline - low) }} />}
          </span>
          <span>{text}</span>
        </span>
      ))}
    </span>
  );
}

function UprightBars({ chart, bars }: { chart: BarsChart; bars: FlatBar[] }): JSX.Element {
  const values = [...chart.values, ...(chart.baseline ? [chart.baseline.value] : [])];
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  const isLevel = least < greatest && least > LEVEL_FROM * greatest;
  const y = isLevel ? closeScale(chart.y, values) : yScale(chart.y, [0, ...values]);
  const place = (position: number): number => AREA.left + (position * (AREA.right - AREA.left)) / bars.length;
  // The marked bars come first, so that theirs are the labels that stay where there is no room for all.
  const ticks = bars
    .map(({ label, isMarked }, position) => ({ value: position + 0.5, text: clip(label, 14), isMarked }))
    .sort((a, b) => Number(b.isMarked) - Number(a.isMarked));
  return (
    <Plot x={{ label: "", place, ticks }} y={y}>
      {bars.map(({ label, value, text, isMarked }, position) =>
        isLevel ? (
          <circle class={isMarked ? "bar marked" : "bar"} cx={place(position + 0.5)} cy={y.place(value)} r={3.5}>
            <title>{`${label}: ${text}`}</title>
          </circle>
        ) : (
          <Upright
            left={place(position)}
            right={place(position + 1)}
            from={y.place(0)}
            to={y.place(value)}
            isMarked={isMarked}
            title={`${label}: ${text}`}
          />
        ),
      )}
      {chart.baseline && <path class="baseline" d={levelLine(y.place(chart.baseline.value))} />}
    </Plot>
  );
}

export function Bars({ chart }: { chart: BarsChart }): JSX.Element {
  const { baseline, y } = chart;
  const bars = chart.values.map((value, position) => ({
    label: chart.labels[position],
    value,
    text: showOnAxis(y.scale, value),
    isMarked: chart.highlighted?.includes(position) ?? false,
  }));
  return (
    <>
      {bars.length > MOST_FLAT_BARS ? (
        <UprightBars chart={chart} bars={bars} />
      ) : (
        <>
          <p class="axis-title">{y.label}</p>
          <FlatBars bars={bars} full={y.scale === "share" ? 1 : undefined} baseline={baseline?.value} />
        </>
      )}
      {baseline && (
        <p class="baseline-key">
          {baseline.label}: {showOnAxis(y.scale, baseline.value)}
        </p>
      )}
    </>
  );
}
