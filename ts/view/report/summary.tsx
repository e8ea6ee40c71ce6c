import type { JSX } from "preact";
import { showCount, showShare } from "../../detect/wording.js";
import { unusedHintTexts } from "../../report/finding-text.js";
import type { Report } from "../../report/report.js";
import { Banner } from "../parts/banner.js";

export function Summary({ report }: { report: Report }): JSX.Element {
  const { headline, rowCount, columnCount, missingCells, duplicateRows, redacted } = report.overview;
  return (
    <Banner
      headline={headline}
      remarks={[...(redacted ? ["Cell values are left out of this report."] : []), ...unusedHintTexts(report)]}
      figures={[
        ["Findings", showCount(report.findings.length)],
        ["Missing cells", showShare(missingCells / (rowCount * columnCount || 1))],
        ["Duplicate rows", showCount(duplicateRows)],
      ]}
    />
  );
}
