import type { JSX } from "preact";
import type { ScatterChart } from "../../detect/chart.js";
import { Legend, seriesClass } from "./legend.js";
import { AREA, closeScale, Plot, xScale } from "./plot.js";

const RADIUS = 2.3;
/** A group's points are the round ends of a few paths, and not an element each. Where paths overlap, they darken. */
const LAYERS = 3;

export function Scatter({ chart }: { chart: ScatterChart }): JSX.Element {
  const x = xScale(chart.x, chart.xs, AREA.left + 2 * RADIUS, AREA.right - 2 * RADIUS);
  const y = closeScale(chart.y, chart.ys);
  const paths = new Map<number, string>();
  for (const [point, value] of chart.xs.entries()) {
    const path = (chart.groups?.[point] ?? 0) * LAYERS + (point % LAYERS);
    paths.set(path, `${paths.get(path) ?? ""}M${x.place(value).toFixed(1)} ${y.place(chart.ys[point]).toFixed(1)}h0`);
  }
  return (
    <>
      <Plot x={x} y={y}>
        {Array.from(paths, ([path, d]) => (
          <path class={`dots ${seriesClass(Math.floor(path / LAYERS))}`} stroke-width={2 * RADIUS} d={d} />
        ))}
      </Plot>
      {chart.groupLabels && <Legend labels={chart.groupLabels} />}
    </>
  );
}
