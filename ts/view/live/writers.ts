// The forms in which a result is downloaded. They are loaded at the first download.

import type { Comparison } from "../../compare/comparison.js";
import { comparisonToMarkdown } from "../../compare/comparison-to-markdown.js";
import type { ManyReport } from "../../many/many-report.js";
import { manyToMarkdown } from "../../many/many-text.js";
import type { Report } from "../../report/report.js";
import { toMarkdown } from "../../report/to-markdown.js";

export { toHtml } from "../to-html.js";

export function markdownOf(result: Report | ManyReport | Comparison): string {
  if ("tables" in result) return manyToMarkdown(result);
  return "before" in result ? comparisonToMarkdown(result) : toMarkdown(result);
}
