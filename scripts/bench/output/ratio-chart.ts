import { scaleLog } from "d3-scale";
import type { Result } from "../suite.js";
import { showRatio } from "./results-table.js";

const [WIDTH, LABEL_WIDTH, TOP, ROW_HEIGHT] = [820, 380, 56, 26];

const STYLE = `text{font:13px system-ui,sans-serif;fill:#1f2328}.bar{fill:#0969da}line{stroke:#1f2328}
@media (prefers-color-scheme:dark){text{fill:#e6edf3}.bar{fill:#4493f8}line{stroke:#e6edf3}}`;

const text = (x: number, y: number, content: string, anchor = "start"): string =>
  `<text x="${x.toFixed(1)}" y="${y}" text-anchor="${anchor}">${content.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;

const upright = (x: number, from: number, to: number): string =>
  `<line x1="${x.toFixed(1)}" x2="${x.toFixed(1)}" y1="${from}" y2="${to}"/>`;

/** A bar for each race, from a tie to how many times as fast tabsight was, on a log scale. */
export function ratioChart(results: Result[]): string {
  const ends = results.flatMap(({ ratio, goal = 1 }) => [1, ratio, goal]);
  const x = scaleLog([Math.min(...ends), Math.max(...ends)], [LABEL_WIDTH, WIDTH - 60]);
  const height = TOP + results.length * ROW_HEIGHT + 8;
  const rows = results.flatMap(({ work, against, ratio, goal }, at) => {
    const y = TOP + at * ROW_HEIGHT;
    const [left, right] = [x(Math.min(1, ratio)), x(Math.max(1, ratio))];
    return [
      text(LABEL_WIDTH - 10, y + 14, `${work} (${against.label})`, "end"),
      `<rect class="bar" x="${left.toFixed(1)}" y="${y + 2}" width="${(right - left).toFixed(1)}" height="16"/>`,
      goal ? upright(x(goal), y - 1, y + 21) : "",
      text(Math.max(right, x(goal ?? 1)) + 6, y + 14, showRatio(ratio)),
    ];
  });
  const title = "How many times as fast tabsight is, from file to report (log scale; a tick marks the goal)";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${title}">`,
    `<style>${STYLE}</style>`,
    text(WIDTH / 2, 18, title, "middle"),
    text(x(1), TOP - 10, "1x", "middle"),
    upright(x(1), TOP - 4, height),
    ...rows,
    "</svg>\n",
  ].join("\n");
}
