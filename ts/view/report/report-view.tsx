import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { AnyFinding, Report } from "../../report/report.js";
import { type Tab, Tabs } from "../parts/tabs.js";
import { AssociationsPanel } from "./associations.js";
import { SelectColumn } from "./column-chips.js";
import { CoveragePanel } from "./coverage.js";
import type { FindingExtras } from "./finding-card.js";
import { MissingMap } from "./missing-map.js";
import { Overview } from "./overview.js";
import { exampleRows, Glimpse, Preview } from "./stored-rows.js";
import { Summary } from "./summary.js";

/** Everything but `report` is what the element adds, because it has the table. */
interface ReportViewProps extends Pick<FindingExtras, "rowsOf"> {
  report: Report;
  /** Shown ahead of the report's own tabs, and after them. */
  firstTabs?: Tab[];
  lastTabs?: Tab[];
  remedyOf?(finding: AnyFinding, openTab: (name: string) => void): ComponentChildren;
}

export function ReportView({ report, firstTabs = [], lastTabs = [], rowsOf, remedyOf }: ReportViewProps): JSX.Element {
  const [openName, openTab] = useState<string>();
  const [selected, setSelected] = useState<string>();
  const { associations, overview, preview, coverage } = report;
  const extras: FindingExtras = {
    rowsOf: rowsOf ?? ((finding) => exampleRows(report.source, finding)),
    glimpseOf: (finding) => <Glimpse report={report} finding={finding} />,
    remedyOf: (finding) => remedyOf?.(finding, openTab),
  };
  const tabs: (Tab | false | undefined)[] = [
    {
      name: "Overview",
      content: () => <Overview report={report} selected={selected} onSelect={setSelected} {...extras} />,
    },
    associations &&
      associations.matrix.columns.length > 1 && {
        name: "Associations",
        content: () => <AssociationsPanel associations={associations} />,
      },
    overview.missingCells > 0 && { name: "Missing", content: () => <MissingMap report={report} /> },
    preview && { name: "Rows", content: () => <Preview report={report} /> },
    { name: "Coverage", content: () => <CoveragePanel coverage={coverage} /> },
  ];
  const selectColumn = (name: string): void => {
    setSelected(name);
    openTab("Overview");
  };
  return (
    <SelectColumn.Provider value={selectColumn}>
      <Summary report={report} />
      <Tabs tabs={[...firstTabs, ...tabs.filter((tab) => !!tab), ...lastTabs]} openName={openName} onOpen={openTab} />
    </SelectColumn.Provider>
  );
}
