import type { JSX } from "preact";
import type { Coverage } from "../../detect/finding.js";
import { coverageDetails } from "../../report/coverage-text.js";

/** What was left out comes first. */
const GROUPS: [Coverage["status"], title: string, remark?: string][] = [
  ["skipped", "Not checked"],
  ["capped", "Checked up to a limit"],
  [
    "sampled",
    "Searched in a sample",
    "What it found was then counted on every row, unless the finding says otherwise.",
  ],
  ["exact", "Checked on every row"],
  ["not-applicable", "Does not apply to this table"],
];

/** Passes of which the same is to be said share a line. */
function Passes({ entries }: { entries: Coverage[] }): JSX.Element {
  const namesByDetails = new Map<string, string[]>();
  for (const entry of entries) {
    const details = coverageDetails(entry);
    namesByDetails.set(details, [...(namesByDetails.get(details) ?? []), entry.pass.replaceAll("-", " ")]);
  }
  return (
    <ul class="passes framed">
      {Array.from(namesByDetails, ([details, names]) => (
        <li key={details}>
          <p>{names.join(", ")}</p>
          {details && <p class="quiet">{details}</p>}
        </li>
      ))}
    </ul>
  );
}

export function CoveragePanel({ coverage }: { coverage: Coverage[] }): JSX.Element {
  return (
    <div class="stack">
      {GROUPS.map(([wanted, title, remark]) => {
        const entries = coverage.filter(({ status }) => status === wanted);
        return (
          entries.length > 0 && (
            <div key={wanted}>
              <div class="heading">
                <h3>{title}</h3>
                <span class="quiet">{remark}</span>
              </div>
              <Passes entries={entries} />
            </div>
          )
        );
      })}
    </div>
  );
}
