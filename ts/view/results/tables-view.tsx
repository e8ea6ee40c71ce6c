import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { showCount } from "../../detect/wording.js";
import type { ForeignKeyFinding, ManyReport } from "../../many/many-report.js";
import { manyHeadline } from "../../many/many-text.js";
import type { AnyFinding } from "../../report/report.js";
import { Banner } from "../parts/banner.js";
import { Choice } from "../parts/choice.js";
import { Tabs } from "../parts/tabs.js";
import { CoveragePanel } from "../report/coverage.js";
import { FindingList } from "../report/finding-list.js";
import { ReportView } from "../report/report-view.js";
import { exampleRows } from "../report/stored-rows.js";
import { LinkMap } from "./link-map.js";

function Links({ many, onOpen }: { many: ManyReport; onOpen(table: string): void }): JSX.Element {
  const [openName, openTab] = useState<string>();
  const { tables, findings, coverage } = many;
  const rowsOf = (finding: AnyFinding): JSX.Element | undefined => {
    const { child, exampleRows: rows, exampleLines } = (finding as ForeignKeyFinding).evidence;
    const lines = exampleLines?.map((line, position) => ({ row: rows[position], line }));
    return exampleRows({ ...tables[child.table].source, lines }, { ...finding, columns: child.columns });
  };
  const links = (): JSX.Element => (
    <div class="stack">
      <LinkMap many={many} onOpen={onOpen} />
      <FindingList title="Links" findings={findings} otherwise="No column refers to another table." rowsOf={rowsOf} />
    </div>
  );
  const total = (counts: number[]): string => showCount(counts.reduce((sum, count) => sum + count, 0));
  return (
    <>
      <Banner
        headline={manyHeadline(many)}
        figures={[
          ["Rows", total(Object.values(tables).map(({ overview }) => overview.rowCount))],
          ["Orphans", total(findings.map(({ evidence }) => evidence.exceptions))],
        ]}
      />
      <Tabs
        tabs={[
          { name: "Links", content: links },
          { name: "Coverage", content: () => <CoveragePanel coverage={coverage} /> },
        ]}
        openName={openName}
        onOpen={openTab}
      />
    </>
  );
}

/** Several tables: how they link, or any one's report. */
export function TablesView({ many }: { many: ManyReport }): JSX.Element {
  const [table, setTable] = useState<string>();
  const names = Object.keys(many.tables).map((name) => [name, name] as const);
  return (
    <>
      <div class="masthead">
        <Choice
          label="Table"
          options={[["all, and their links", undefined], ...names]}
          value={table}
          onChoose={setTable}
        />
      </div>
      {table === undefined ? (
        <Links many={many} onOpen={setTable} />
      ) : (
        <ReportView key={table} report={many.tables[table]} />
      )}
    </>
  );
}
