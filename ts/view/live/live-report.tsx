import type { JSX } from "preact";
import type { CheckReport } from "../../checks/checks.js";
import type { AnyFinding, Report } from "../../report/report.js";
import { Lazy } from "../parts/lazy.js";
import type { Tab } from "../parts/tabs.js";
import { ReportView } from "../report/report-view.js";
import { FindingRows } from "./finding-rows.js";
import type { Session } from "./session.js";

interface LiveReportProps {
  session: Session;
  report: Report;
  checked?: CheckReport;
}

const checksTab = (checked: CheckReport): Tab => ({
  name: "Checks",
  content: () => (
    <Lazy load={() => import("../results/check-view.js")}>{({ CheckView }) => <CheckView outcome={checked} />}</Lazy>
  ),
});

/** A report with its table behind it, which adds all of a finding's rows, and cleaning. */
export function LiveReport({ session, report, checked }: LiveReportProps): JSX.Element {
  const firstTabs = checked && [checksTab(checked)];
  if (report.overview.redacted) return <ReportView report={report} firstTabs={firstTabs} />;
  const rowsOf = (finding: AnyFinding): JSX.Element => (
    <FindingRows session={session} report={report} finding={finding} />
  );
  return <ReportView report={report} firstTabs={firstTabs} rowsOf={rowsOf} />;
}
