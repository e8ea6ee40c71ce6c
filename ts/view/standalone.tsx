// The script of a `toHtml` file: the view, with no engine behind it.
import { render } from "preact";
import { sourceText } from "../report/source-text.js";
import { isReport, type Result } from "./results/result.js";
import { ResultView } from "./results/result-view.js";
import { styledRoot } from "./styles/styled-root.js";

const [host, data] = ["main", "#report"].map((selector) => document.querySelector(selector) as HTMLElement);

const result: Result = JSON.parse(data.textContent);

render(
  <div class="frame">
    {isReport(result) && <div class="masthead quiet">{sourceText(result.source)}</div>}
    <ResultView result={result} />
  </div>,
  styledRoot(host),
);
