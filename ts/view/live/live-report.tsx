import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CheckReport } from "../../checks/checks.js";
import type { CleanStep } from "../../clean/audit/audit.js";
import { type Mending, mendingOf } from "../../clean/audit/mending.js";
import type { CleanOptions } from "../../clean/clean-options.js";
import type { Finding } from "../../detect/registry.js";
import { isRecord } from "../../errors/option-rules.js";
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

/** Lists, and settings by column, add up, so that one mending does not undo another. */
function merged(had: unknown, added: unknown): unknown {
  if (Array.isArray(had) && Array.isArray(added)) return [...new Set([...had, ...added])];
  if (!isRecord(had) || !isRecord(added)) return added;
  const earlier = new Map(Object.entries(had));
  return {
    ...had,
    ...Object.fromEntries(Object.entries(added).map(([name, value]) => [name, merged(earlier.get(name), value)])),
  };
}

const withMending = (options: CleanOptions, { step, options: added }: Mending): CleanOptions => ({
  ...options,
  [step]: merged(options[step], added[step]),
  castThreshold: Math.min(options.castThreshold ?? 1, added.castThreshold ?? 1),
});

/** A report with its table behind it, which adds all of a finding's rows, and cleaning. */
export function LiveReport({ session, report, checked }: LiveReportProps): JSX.Element {
  const [cleaning, setCleaning] = useState<{ options: CleanOptions; wantedStep?: CleanStep }>({ options: {} });
  const firstTabs = checked && [checksTab(checked)];
  if (report.overview.redacted) return <ReportView report={report} firstTabs={firstTabs} />;

  const cleanTab: Tab = {
    name: "Clean",
    isInteractive: true,
    content: () => (
      <Lazy load={() => import("../clean/clean-panel.js")}>
        {({ CleanPanel }) => (
          <CleanPanel session={session} {...cleaning} onChange={(options) => setCleaning({ options })} />
        )}
      </Lazy>
    ),
  };
  function remedyOf(finding: AnyFinding, openTab: (name: string) => void): JSX.Element | undefined {
    const mending = mendingOf(finding as Finding, report.overview.rowCount);
    if (!mending) return undefined;
    const mend = (): void => {
      setCleaning({ options: withMending(cleaning.options, mending), wantedStep: mending.step });
      openTab(cleanTab.name);
    };
    return (
      <button type="button" class="link" onClick={mend}>
        Mend in Clean
      </button>
    );
  }
  return (
    <ReportView
      report={report}
      firstTabs={firstTabs}
      lastTabs={[cleanTab]}
      rowsOf={(finding) => <FindingRows session={session} report={report} finding={finding} />}
      remedyOf={remedyOf}
    />
  );
}
