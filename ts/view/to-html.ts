import { escapeHtml } from "./escape-html.js";
import { assertResult, type Result } from "./results/result.js";

/** The file needs nothing from outside itself, and a browser holds it to that. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** One HTML file that shows a report, or what `profileMany`, `compare` or `check` gave. It works offline. */
export async function toHtml(result: Result): Promise<string> {
  assertResult(result);
  const [{ default: script }, { outlineOf }] = await Promise.all([
    import("#view-script"),
    import("./results/outline.js"),
  ]);
  const outline = outlineOf(result);
  const headline = escapeHtml(outline.headline);
  const claims = outline.statements.map((statement) => `<li>${escapeHtml(statement)}</li>`).join("");
  // With no `<` in it, no cell can end the script element.
  const data = JSON.stringify(result).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${headline}</title>
<link rel="icon" href="data:,">
<style>body { max-width: 76rem; margin: 0 auto; padding: clamp(0.25rem, 2vw, 1.5rem); font-family: sans-serif }</style>
<main><h1>${headline}</h1><ol>${claims}</ol></main>
<script type="application/json" id="report">${data}</script>
<script>${script}</script>
</html>
`;
}
