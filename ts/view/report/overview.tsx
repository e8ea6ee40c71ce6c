import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { AnyFinding, Report } from "../../report/report.js";
import { ColumnDetail } from "./column-detail.js";
import { ColumnList } from "./column-list.js";
import type { FindingExtras } from "./finding-card.js";
import { FindingList } from "./finding-list.js";

interface OverviewProps extends FindingExtras {
  report: Report;
  selected?: string;
  onSelect(name?: string): void;
}

/** The findings beside the columns. Selecting a column shows it in full, above the findings that name it. */
export function Overview({ report, selected, onSelect, ...extras }: OverviewProps): JSX.Element {
  const { columns, overview } = report;
  const findings: AnyFinding[] = report.findings;
  const card = columns.find(({ name }) => name === selected);
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!card) return;
    pane.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
    // The chip that was pressed has gone, and would take the keyboard's place in the page with it.
    const root = pane.current?.getRootNode() as ShadowRoot;
    if (!root.activeElement) pane.current?.focus({ preventScroll: true });
  }, [card]);
  return (
    <div class="overview">
      <div ref={pane} class="stack" tabIndex={-1}>
        {card && <ColumnDetail report={report} card={card} onClose={() => onSelect(undefined)} />}
        <FindingList
          key={card?.name}
          title={card ? "Findings in this column" : "Findings"}
          findings={card ? findings.filter((finding) => finding.columns.includes(card.name)) : findings}
          otherwise="Nothing stood out. Coverage says what was looked for."
          {...extras}
        />
      </div>
      <ColumnList
        cards={columns}
        rowCount={overview.rowCount}
        findings={findings}
        selected={selected}
        onSelect={onSelect}
      />
    </div>
  );
}
