import type { JSX } from "preact";
import type { Axis, OverlayChart } from "../../detect/chart.js";
import { showShare } from "../../detect/wording.js";
import { cellText } from "../parts/cell-text.js";
import { Legend, seriesClass } from "./legend.js";
import { AREA, Plot, xScale, yScale } from "./plot.js";

type Shares = OverlayChart["shares"];

/** Shares are rounded, so a remainder smaller than this means nothing. */
const LEAST_REST = 0.002;

function Bins({ axis, edges, shares }: { axis: Axis; edges: number[]; shares: Shares }): JSX.Element {
  const x = xScale(axis, edges);
  const y = yScale({ label: "share of values", scale: "share" }, [0, ...shares.flat()]);
  const steps = (side: number[]): string =>
    side.map((share, bin) => `V${y.place(share)}H${x.place(edges[bin + 1])}`).join("");
  return (
    <Plot x={x} y={y}>
      {shares.map((side, position) => (
        <path
          class={`outline ${seriesClass(position)}`}
          d={`M${x.place(edges[0])} ${AREA.bottom}${steps(side)}V${AREA.bottom}`}
        />
      ))}
    </Plot>
  );
}

function Labels({ labels, shares }: { labels: string[]; shares: Shares }): JSX.Element {
  const largest = Math.max(...shares.flat());
  return (
    <span class="flat-bars">
      {labels.map((label, row) => (
        <span>
          <bdi title={label}>{cellText(label)}</bdi>
          <span class="track paired">
            {shares.map(
              (side, position) =>
                side[row] > 0 && (
                  <i class={seriesClass(position)} style={{ width: `${(100 * side[row]) / largest}%` }} />
                ),
            )}
          </span>
          <span>{shares.map((side) => showShare(side[row])).join(" → ")}</span>
        </span>
      ))}
    </span>
  );
}

/** One column's values in two tables, drawn over each other. */
export function Overlay({ chart }: { chart: OverlayChart }): JSX.Element {
  const { names, shares } = chart;
  const legend = names.map((name, side) => {
    const rest = shares[side].reduce((left, share) => left - share, 1);
    return rest < LEAST_REST ? name : `${name} (${showShare(rest)} not shown)`;
  });
  return (
    <>
      {"edges" in chart ? (
        <Bins axis={chart.x} edges={chart.edges} shares={shares} />
      ) : (
        <Labels labels={chart.labels} shares={shares} />
      )}
      <Legend labels={legend} />
    </>
  );
}
