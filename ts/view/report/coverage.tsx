import type { JSX } from "preact";
import type { Coverage } from "../../detect/finding.js";
import { coverageDetails } from "../../report/coverage-text.js";

/** What was left out comes first. */
const GROUPS: [Coverage["status"], string][] = [
  ["skipped", "Not checked"],
  ["capped", "Checked up to a limit"],
  ["sampled", "Checked on a sample"],
  ["exact", "Checked on every row"],
  ["not-applicable", "Does not apply to this table"],
];

export function CoveragePanel({ coverage }: { coverage: Coverage[] }): JSX.Element {
  return (
    <div class="stack">
      {GROUPS.map(([wanted, title]) => {
        const passes = coverage.filter(({ status }) => status === wanted);
        return (
          passes.length > 0 && (
            <div key={wanted}>
              <div class="heading">
                <h3>{title}</h3>
              </div>
              <dl class="passes framed">
                {passes.map((entry) => (
                  <div>
                    <dt>{entry.pass.replaceAll("-", " ")}</dt>
                    <dd>{coverageDetails(entry)}</dd>
                  </div>
                ))}
              </dl>
            </div>
          )
        );
      })}
    </div>
  );
}
