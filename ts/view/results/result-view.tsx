import type { JSX } from "preact";
import { ReportView } from "../report/report-view.js";
import { CheckView } from "./check-view.js";
import { ComparisonView } from "./comparison-view.js";
import { isReport, type Result } from "./result.js";
import { TablesView } from "./tables-view.js";

export function ResultView({ result }: { result: Result }): JSX.Element {
  if (isReport(result)) return <ReportView report={result} />;
  if ("tables" in result) return <TablesView many={result} />;
  if ("before" in result) return <ComparisonView comparison={result} />;
  return (
    <div class="panel">
      <CheckView outcome={result} />
    </div>
  );
}
