import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf } from "../../detect/wording.js";
import { sourceText } from "../../report/source-text.js";
import { Choice } from "../parts/choice.js";
import { isReport, type Result } from "../results/result.js";
import { Downloads, resultFormats } from "./downloads.js";
import { arrangementsOf } from "./file-group.js";
import { ReadSettings, settingKeysOf } from "./read-settings.js";
import type { Session } from "./session.js";

interface MastheadProps {
  session?: Session;
  result?: Result;
  children?: ComponentChildren;
}

/** The file, how it was read, and what can be done with its report. */
export function Masthead({ session, result, children }: MastheadProps): JSX.Element {
  const [isChanging, setChanging] = useState(false);
  // A control must outlast the work that it starts, or the keyboard would lose its place.
  const known =
    session?.state.phase === "working" ? session.lastReport : result && isReport(result) ? result : undefined;
  const keys = known && session?.canChangeRead ? settingKeysOf(known.source) : [];
  return (
    <div class="masthead">
      {session?.name && <strong>{session.name}</strong>}
      {session?.files && !session.checks && (
        <Choice
          label={`Read ${countOf(session.files.length, "file")} as`}
          options={arrangementsOf(session.files)}
          value={session.arrangement}
          onChoose={(arrangement) => session.changeArrangement(arrangement)}
        />
      )}
      {known && <span class="quiet">{sourceText(known.source)}</span>}
      {keys.length > 0 && (
        <button type="button" class="link" aria-expanded={isChanging} onClick={() => setChanging(!isChanging)}>
          Change
        </button>
      )}
      <div class="tools">
        {known && session && (
          <Choice
            label="Target"
            options={[["none", undefined], ...known.columns.map(({ name }) => [name, name] as const)]}
            value={session.options.target}
            onChoose={(target) => session.changeTarget(target)}
          />
        )}
        {result && <Downloads sourceName={session?.name} formats={resultFormats(result)} />}
        {children}
      </div>
      {isChanging && known && session && (
        <ReadSettings
          keys={keys}
          read={{ ...known.source.read, ...session.options.read }}
          sheets={known.source.sheets}
          onChange={(change) => session.changeRead(change)}
        />
      )}
    </div>
  );
}
