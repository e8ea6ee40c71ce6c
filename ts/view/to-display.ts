import { escapeHtml } from "./escape-html.js";
import type { Result } from "./results/result.js";
import { toHtml } from "./to-html.js";

const FRAME_HEIGHT = 720;

/** What `toHtml` makes, as a value that Deno's Jupyter kernel displays, when it is the last one in a cell. */
export async function toDisplay(result: Result): Promise<object> {
  const page = escapeHtml(await toHtml(result));
  const { outlineOf } = await import("./results/outline.js");
  const style = `width: 100%; height: ${FRAME_HEIGHT}px; border: 0`;
  const bundle = {
    "text/html": `<iframe title="tabsight report" sandbox="allow-scripts" style="${style}" srcdoc="${page}"></iframe>`,
    "text/plain": outlineOf(result).headline,
  };
  return { [Symbol.for("Jupyter.display")]: () => bundle };
}
