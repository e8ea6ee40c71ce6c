import type { Report } from "../report/report.js";
import { escapeHtml } from "./escape-html.js";
import { toHtml } from "./to-html.js";

const FRAME_HEIGHT = 720;

/** The report as a value that Deno's Jupyter kernel displays, when it is the last one in a cell. */
export async function toDisplay(report: Report): Promise<object> {
  const page = escapeHtml(await toHtml(report));
  const style = `width: 100%; height: ${FRAME_HEIGHT}px; border: 0`;
  const bundle = {
    "text/html": `<iframe title="tabsight report" sandbox="allow-scripts" style="${style}" srcdoc="${page}"></iframe>`,
    "text/plain": report.overview.headline,
  };
  return { [Symbol.for("Jupyter.display")]: () => bundle };
}
