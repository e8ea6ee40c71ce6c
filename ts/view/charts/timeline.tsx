import type { JSX } from "preact";
import type { TimelineChart } from "../../detect/chart.js";
import { showOnAxis } from "./axis-scale.js";
import { AREA, closeScale, Plot, xScale } from "./plot.js";

/** A gap of one hour in two years must still show. */
const LEAST_SPAN_WIDTH = 1.5;

export function Timeline({ chart }: { chart: TimelineChart }): JSX.Element {
  const { xs, ys, spans = [], marks = [] } = chart;
  const reach = [...xs, ...spans.flatMap(({ from, to }) => [from, to]), ...marks.map(({ value }) => value)];
  const x = xScale(chart.x, reach);
  const y = closeScale(
    chart.y,
    ys.filter((value) => value !== null),
  );
  // A stroke starts with a step of no length, so that a point between two breaks shows as a dot.
  const strokes = ys.map((value, point) => {
    if (value === null) return "";
    const place = `${x.place(xs[point])} ${y.place(value)}`;
    return typeof ys[point - 1] === "number" ? `L${place}` : `M${place}h0`;
  });
  return (
    <Plot x={x} y={y} marks={marks}>
      {spans.map(({ from, to }) => (
        <rect
          key={from}
          class="span"
          x={x.place(from)}
          width={Math.max(LEAST_SPAN_WIDTH, x.place(to) - x.place(from))}
          y={AREA.top}
          height={AREA.bottom - AREA.top}
        >
          <title>{`${showOnAxis(chart.x.scale, from)} to ${showOnAxis(chart.x.scale, to)}`}</title>
        </rect>
      ))}
      <path class="line" d={strokes.join("")} />
    </Plot>
  );
}
