import charts from "./charts.css";
import columns from "./columns.css";
import controls from "./controls.css";
import findings from "./findings.css";
import layout from "./layout.css";
import live from "./live.css";
import print from "./print.css";
import results from "./results.css";
import tables from "./tables.css";
import theme from "./theme.css";

let sheet: CSSStyleSheet | undefined;

/** An open shadow root with the view's styles. They are adopted, which a page's `style-src` does not block. */
export function styledRoot(host: HTMLElement): ShadowRoot {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(theme + controls + layout + findings + columns + charts + tables + live + results + print);
  }
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  return root;
}
