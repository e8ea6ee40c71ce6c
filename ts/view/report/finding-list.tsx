import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Severity } from "../../detect/finding.js";
import { countOf } from "../../detect/wording.js";
import type { AnyFinding } from "../../report/report.js";
import { usePages } from "../parts/use-pages.js";
import { FindingCard, type FindingExtras } from "./finding-card.js";

const FINDINGS_PER_PAGE = 10;
const PICTURES_PER_FRAME = 2;
const SEVERITIES: Severity[] = ["problem", "warning", "note"];

interface FindingListProps extends FindingExtras {
  title: string;
  findings: AnyFinding[];
  /** What to say when there is none. */
  otherwise: string;
}

export function FindingList({ title, findings, otherwise, ...extras }: FindingListProps): JSX.Element {
  const [only, setOnly] = useState<Severity>();
  const withSeverity = (wanted: Severity): AnyFinding[] => findings.filter(({ severity }) => severity === wanted);
  const [shown, more] = usePages(only ? withSeverity(only) : findings, FINDINGS_PER_PAGE, "finding");
  return (
    <div>
      <div class="heading">
        <h3>{title}</h3>
        {SEVERITIES.filter((severity) => withSeverity(severity).length > 0).map((severity) => (
          <button
            key={severity}
            type="button"
            class={`pill ${severity}`}
            aria-pressed={only === severity}
            onClick={() => setOnly(only === severity ? undefined : severity)}
          >
            <span class="severity">{countOf(withSeverity(severity).length, severity)}</span>
          </button>
        ))}
      </div>
      {findings.length === 0 && <p class="nothing">{otherwise}</p>}
      <ol class="findings">
        {shown.map((finding, position) => (
          <FindingCard
            key={finding.id}
            finding={finding}
            frames={Math.floor((position % FINDINGS_PER_PAGE) / PICTURES_PER_FRAME)}
            {...extras}
          />
        ))}
      </ol>
      {more}
    </div>
  );
}
