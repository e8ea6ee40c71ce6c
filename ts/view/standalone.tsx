// The script of a `toHtml` file: the view, with no engine behind it.
import { render } from "preact";
import type { Report } from "../report/report.js";
import { sourceText } from "../report/source-text.js";
import { ReportView } from "./report/report-view.js";
import { styledRoot } from "./styles/styled-root.js";

const [host, data] = ["main", "#report"].map((selector) => document.querySelector(selector) as HTMLElement);

const report: Report = JSON.parse(data.textContent);

render(
  <div class="frame">
    <div class="masthead quiet">{sourceText(report.source)}</div>
    <ReportView report={report} />
  </div>,
  styledRoot(host),
);
