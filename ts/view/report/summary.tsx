import type { JSX } from "preact";
import { showCount, showShare } from "../../detect/wording.js";
import { unusedHintTexts } from "../../report/finding-text.js";
import type { Report } from "../../report/report.js";
import { Figures } from "../parts/figures.js";
import { Sentence } from "../parts/sentence.js";

export function Summary({ report }: { report: Report }): JSX.Element {
  const { headline, rowCount, columnCount, missingCells, duplicateRows, redacted } = report.overview;
  return (
    <div class="summary">
      <div>
        <h2>
          <Sentence text={headline} />
        </h2>
        {redacted && <p class="quiet">Cell values are left out of this report.</p>}
        {unusedHintTexts(report).map((text) => (
          <p key={text} class="quiet">
            {text}
          </p>
        ))}
      </div>
      <Figures
        kind="tiles"
        figures={[
          ["Findings", showCount(report.findings.length)],
          ["Missing cells", showShare(missingCells / (rowCount * columnCount || 1))],
          ["Duplicate rows", showCount(duplicateRows)],
        ]}
      />
    </div>
  );
}
