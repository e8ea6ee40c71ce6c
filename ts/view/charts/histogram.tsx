import type { JSX } from "preact";
import type { HistogramChart } from "../../detect/chart.js";
import { countOf } from "../../detect/wording.js";
import { showOnAxis, TICK_DIGITS } from "./axis-scale.js";
import { AREA, Plot, xScale, yScale } from "./plot.js";
import { Upright } from "./upright.js";

/** Values far outside the bins get a bar of their own in a gutter, past a break in the axis. */
const GUTTER = 30;
const FAR_BAR_WIDTH = 10;

export function Histogram({ chart }: { chart: HistogramChart }): JSX.Element {
  const { edges, counts, below, above, marks } = chart;
  const [first, last] = [edges[0], edges[edges.length - 1]];
  // The last bin alone holds its upper edge.
  const holds = (bin: number, value: number): boolean =>
    value >= edges[bin] && (bin === counts.length - 1 ? value <= last : value < edges[bin + 1]);
  const sides = [
    { count: below, isMarked: marks.some(({ value }) => value < first), edge: AREA.left, inward: 1, word: "below" },
    { count: above, isMarked: marks.some(({ value }) => value > last), edge: AREA.right, inward: -1, word: "above" },
  ].map((side) => ({ ...side, isOpen: side.count > 0 || side.isMarked, x: side.edge + side.inward * FAR_BAR_WIDTH }));
  const [left, right] = sides.map(({ edge, inward, isOpen }) => edge + (isOpen ? inward * GUTTER : 0));
  const body = xScale(chart.x, [first, last], left, right);
  const place = (value: number): number => (value < first ? sides[0].x : value > last ? sides[1].x : body.place(value));
  const y = yScale({ label: "rows", scale: "number" }, [0, 1, below, above, ...counts]);
  const show = (value: number): string => showOnAxis(chart.x.scale, value, TICK_DIGITS);
  return (
    <Plot x={{ ...body, place }} y={y} marks={marks}>
      {counts.map((count, bin) => (
        <Upright
          key={edges[bin]}
          left={first === last ? left : place(edges[bin])}
          right={first === last ? right : place(edges[bin + 1])}
          from={AREA.bottom}
          to={y.place(count)}
          isMarked={marks.some(({ value }) => holds(bin, value))}
          title={`${show(edges[bin])} to ${show(edges[bin + 1])}: ${countOf(count, "row")}`}
        />
      ))}
      {sides
        .filter(({ isOpen }) => isOpen)
        .map((side) => (
          <g key={side.word}>
            <Upright
              left={side.x - FAR_BAR_WIDTH / 2}
              right={side.x + FAR_BAR_WIDTH / 2}
              from={AREA.bottom}
              to={y.place(side.count)}
              isMarked={side.isMarked}
              title={`${countOf(side.count, "row")} ${side.word} the rest`}
            />
            <path class="axis-line" d={`M${side.x + side.inward * 12 - 3} ${AREA.bottom + 4}l3 -8m3 0l-3 8`} />
          </g>
        ))}
    </Plot>
  );
}
