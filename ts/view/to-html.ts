import { assertReport } from "../report/assert-report.js";
import type { Report } from "../report/report.js";
import { escapeHtml } from "./escape-html.js";

/** The file needs nothing from outside itself, and a browser holds it to that. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** One HTML file that shows the report, and works offline. */
export async function toHtml(report: Report): Promise<string> {
  assertReport(report);
  const { default: script } = await import("#view-script");
  const headline = escapeHtml(report.overview.headline);
  // With no `<` in it, no cell can end the script element.
  const data = JSON.stringify(report).replaceAll("<", "\\u003c");
  const claims = report.findings.map(({ claim }) => `<li>${escapeHtml(claim)}</li>`).join("");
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
