import type { JSX } from "preact";
import type { TabsightError } from "../../errors/tabsight-error.js";
import { Lazy } from "../parts/lazy.js";
import { Message } from "../parts/sentence.js";
import { ReportView } from "../report/report-view.js";
import { isReport, type Result } from "../results/result.js";
import { DropFrame, type Intake, Invitation, Picker } from "./drop-zone.js";
import { LiveReport } from "./live-report.js";
import { Masthead } from "./masthead.js";
import { ReadSettings } from "./read-settings.js";
import type { Session } from "./session.js";
import { Working } from "./working.js";

function Failure({ session, error }: { session: Session; error: TabsightError }): JSX.Element {
  const { read = {}, target } = session.options;
  // The setting that the error names, and those that the user changed, as one of them may be the cause.
  const keys = session.canChangeRead ? [error.option?.replace("read.", "") ?? "", ...Object.keys(read)] : [];
  const sheets = session.lastReport?.source.sheets;
  return (
    <div class="failure problem">
      <h2>This table could not be profiled</h2>
      <p role="alert">
        <Message text={error.message} />
      </p>
      <ReadSettings keys={keys} read={read} sheets={sheets} onChange={(change) => session.changeRead(change)} />
      {error.option === "skipUnreadable" && !session.checks && (
        <button type="button" onClick={() => session.skipUnreadable()}>
          Go on with the other files
        </button>
      )}
      {target !== undefined && (
        <button type="button" onClick={() => session.changeTarget(undefined)}>
          Go on without a target
        </button>
      )}
    </div>
  );
}

function StoredResult({ result }: { result: Result }): JSX.Element {
  if (isReport(result)) return <ReportView report={result} />;
  return (
    <Lazy load={() => import("../results/result-view.js")}>{({ ResultView }) => <ResultView result={result} />}</Lazy>
  );
}

function SessionView({ session }: { session: Session }): JSX.Element {
  const { state } = session;
  switch (state.phase) {
    case "working":
      return <Working underway={state} onCancel={() => session.cancel()} />;
    case "failed":
      return <Failure session={session} error={state.error} />;
    case "done":
      if (isReport(state.result)) return <LiveReport session={session} report={state.result} checked={state.checked} />;
      return <StoredResult result={state.result} />;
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
  result?: Result;
  /** Absent where the page chooses the source itself. */
  intake?: Intake;
}

export function App({ session, result, intake }: AppProps): JSX.Element | undefined {
  if (!session && !result) {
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
      <Masthead session={session} result={result}>
        {intake && <Picker label="Open another" intake={intake} />}
      </Masthead>
      {session ? <SessionView session={session} /> : result && <StoredResult key={result} result={result} />}
    </DropFrame>
  );
}
