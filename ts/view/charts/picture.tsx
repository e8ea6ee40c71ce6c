import type { FunctionComponent, JSX } from "preact";
import type { Chart } from "../../detect/chart.js";
import { Bars } from "./bars.js";
import { Grid } from "./grid.js";
import { Histogram } from "./histogram.js";
import { Overlay } from "./overlay.js";
import { Scatter } from "./scatter.js";
import { Timeline } from "./timeline.js";

const DRAWINGS = {
  scatter: Scatter,
  histogram: Histogram,
  bars: Bars,
  timeline: Timeline,
  grid: Grid,
  overlay: Overlay,
};

export function Picture({ chart }: { chart: Chart }): JSX.Element {
  const Drawing = DRAWINGS[chart.type] as FunctionComponent<{ chart: Chart }>;
  return (
    <div class="picture">
      <Drawing chart={chart} />
    </div>
  );
}
