import type { JSX } from "preact";
import type { ScatterChart } from "../../detect/chart.js";
import { Legend, seriesClass } from "./legend.js";
import { AREA, Plot, xScale, yScale } from "./plot.js";

const RADIUS = 2.3;

export function Scatter({ chart }: { chart: ScatterChart }): JSX.Element {
  const x = xScale(chart.x, chart.xs, AREA.left + 2 * RADIUS, AREA.right - 2 * RADIUS);
  const [low, high] = [Math.min(...chart.ys), Math.max(...chart.ys)];
  // Room below the lowest point, which would otherwise sit on the axis.
  const y = yScale(chart.y, [low - (high - low) / 20, high]);
  return (
    <>
      <Plot x={x} y={y}>
        {chart.xs.map((value, point) => (
          <circle
            class={`dot ${seriesClass(chart.groups?.[point] ?? 0)}`}
            cx={x.place(value)}
            cy={y.place(chart.ys[point])}
            r={RADIUS}
          />
        ))}
      </Plot>
      {chart.groupLabels && <Legend labels={chart.groupLabels} />}
    </>
  );
}
