import type { JSX } from "preact";
import { showCount, showShare } from "../../detect/wording.js";
import type { Report } from "../../report/report.js";
import { usePages } from "../parts/use-pages.js";
import { ColumnChip } from "./column-chips.js";

const COLUMNS_PER_PAGE = 40;
/** The faintest tint, so that a band with one missing cell differs from a full one. */
const LEAST_TINT = 0.15;

/** A strip for each column with missing values, from the table's first row to its last. */
export function MissingMap({ report: { columns, overview } }: { report: Report }): JSX.Element {
  const lacking = columns.filter(({ missing }) => missing > 0).sort((a, b) => b.missing - a.missing);
  const [shown, more] = usePages(lacking, COLUMNS_PER_PAGE, "column");
  return (
    <div>
      <div class="heading">
        <h3>Where values are missing</h3>
        <span class="quiet">
          In {showCount(lacking.length)} of {showCount(columns.length)} columns
        </span>
      </div>
      <div class="missing-map framed">
        <span />
        <span class="range">
          <span>First row</span>
          <span>Last row</span>
        </span>
        <span />
        {shown.map(({ name, missing, missingBands = [] }) => (
          <>
            <ColumnChip name={name} />
            <span class="bands">
              {missingBands.map((share) => (
                <i title={showShare(share)} style={{ "--share": share && LEAST_TINT + share * (1 - LEAST_TINT) }} />
              ))}
            </span>
            <span class="number">
              {showCount(missing)} <span class="quiet">{showShare(missing / overview.rowCount)}</span>
            </span>
          </>
        ))}
      </div>
      {more}
    </div>
  );
}
