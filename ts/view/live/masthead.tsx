import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Report } from "../../report/report.js";
import { sourceText } from "../../report/source-text.js";
import { Choice } from "../parts/choice.js";
import { Downloads, reportFormats } from "./downloads.js";
import { ReadSettings, settingKeysOf } from "./read-settings.js";
import type { Session } from "./session.js";

interface MastheadProps {
  session?: Session;
  report?: Report;
  children?: ComponentChildren;
}

/** The file, how it was read, and what can be done with its report. */
export function Masthead({ session, report, children }: MastheadProps): JSX.Element {
  const [isChanging, setChanging] = useState(false);
  const keys = report && session?.canReread ? settingKeysOf(report.source) : [];
  return (
    <div class="masthead">
      {session?.name && <strong>{session.name}</strong>}
      {report && <span class="quiet">{sourceText(report.source)}</span>}
      {keys.length > 0 && (
        <button type="button" class="link" aria-expanded={isChanging} onClick={() => setChanging(!isChanging)}>
          Change
        </button>
      )}
      <div class="tools">
        {report && session && (
          <Choice
            label="Target"
            options={[["none", undefined], ...report.columns.map(({ name }) => [name, name] as const)]}
            value={report.overview.target}
            onChoose={(target) => session.changeTarget(target)}
          />
        )}
        {report && <Downloads sourceName={session?.name} formats={reportFormats(report)} />}
        {children}
      </div>
      {isChanging && report && session && (
        <ReadSettings
          keys={keys}
          read={report.source.read}
          sheets={report.source.sheets}
          onChange={(change) => session.changeRead(change)}
        />
      )}
    </div>
  );
}
