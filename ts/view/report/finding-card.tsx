import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { AnyFinding } from "../../report/report.js";
import { Picture } from "../charts/picture.js";
import { Later } from "../parts/later.js";
import { Sentence } from "../parts/sentence.js";
import { ColumnChips } from "./column-chips.js";

export interface FindingExtras {
  /** What opens under a finding, if it has rows to show. */
  rowsOf?(finding: AnyFinding): JSX.Element | undefined;
  /** What stands in for a chart. */
  glimpseOf?(finding: AnyFinding): ComponentChildren;
  /** A link to whatever would mend it. */
  remedyOf?(finding: AnyFinding): ComponentChildren;
}

interface FindingCardProps extends FindingExtras {
  finding: AnyFinding;
  /** How long its picture waits to be drawn. */
  frames: number;
}

export function FindingCard({ finding, frames, rowsOf, glimpseOf, remedyOf }: FindingCardProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const rows = rowsOf?.(finding);
  return (
    <li class={`finding ${finding.severity}`}>
      <div class="statement">
        <p class="eyebrow">
          <span class="severity">{finding.severity}</span>
          <span>{finding.kind.replaceAll("-", " ")}</span>
          {finding.basis === "sampled" && <span>from a sample</span>}
        </p>
        <p class="claim">
          <Sentence text={finding.claim} />
        </p>
        <ColumnChips names={finding.columns} />
        <p class="actions">
          {rows && (
            <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              {isOpen ? "Hide" : "Show"} rows
            </button>
          )}
          {remedyOf?.(finding)}
        </p>
      </div>
      <Later frames={frames} standIn={<div class="picture awaited" aria-busy />}>
        {finding.chart ? <Picture chart={finding.chart} /> : glimpseOf?.(finding)}
      </Later>
      {isOpen && <div class="opened">{rows}</div>}
    </li>
  );
}
