import type { JSX } from "preact";
import type { TabsightError } from "../../errors/tabsight-error.js";
import type { AnyFinding, Report } from "../../report/report.js";
import { ReportView } from "../report/report-view.js";
import { DropFrame, type Intake, Invitation, Picker } from "./drop-zone.js";
import { Failure } from "./failure.js";
import { FindingRows } from "./finding-rows.js";
import { Masthead } from "./masthead.js";
import { ReadSettings } from "./read-settings.js";
import type { Session } from "./session.js";
import { Working } from "./working.js";

function ReadFailure({ session, error }: { session: Session; error: TabsightError }): JSX.Element {
  const { read = {}, target } = session.options;
  // The setting that the error names, and those that the user changed, as one of them may be the cause.
  const keys = session.canReread ? [error.option?.replace("read.", "") ?? "", ...Object.keys(read)] : [];
  return (
    <Failure title="This table could not be profiled" error={error}>
      <ReadSettings
        keys={keys}
        read={read}
        sheets={session.lastReport?.source.sheets}
        onChange={(change) => session.changeRead(change)}
      />
      {target !== undefined && (
        <button type="button" onClick={() => session.changeTarget(undefined)}>
          Go on without a target
        </button>
      )}
    </Failure>
  );
}

function LiveReport({ session, report }: { session: Session; report: Report }): JSX.Element {
  const rowsOf = (finding: AnyFinding): JSX.Element => (
    <FindingRows session={session} report={report} finding={finding} />
  );
  return <ReportView report={report} rowsOf={report.overview.redacted ? undefined : rowsOf} />;
}

function SessionView({ session }: { session: Session }): JSX.Element {
  const { state } = session;
  switch (state.phase) {
    case "working":
      return <Working underway={state.underway} onCancel={() => session.cancel()} />;
    case "failed":
      return <ReadFailure session={session} error={state.error} />;
    case "done":
      return <LiveReport session={session} report={state.report} />;
    case "cancelled":
      return (
        <div class="working">
          <p role="status">Cancelled.</p>
          {session.canReread && (
            <button type="button" onClick={() => session.start()}>
              Start again
            </button>
          )}
        </div>
      );
  }
}

interface AppProps {
  session?: Session;
  report?: Report;
  /** Absent where the page chooses the source itself. */
  intake?: Intake;
}

export function App({ session, report, intake }: AppProps): JSX.Element | undefined {
  if (!session && !report) {
    return (
      intake && (
        <DropFrame intake={intake}>
          <Invitation intake={intake} />
        </DropFrame>
      )
    );
  }
  return (
    <DropFrame intake={intake}>
      <Masthead session={session} report={report}>
        {intake && <Picker label="Open another" intake={intake} />}
      </Masthead>
      {session ? <SessionView session={session} /> : report && <ReportView report={report} />}
    </DropFrame>
  );
}
