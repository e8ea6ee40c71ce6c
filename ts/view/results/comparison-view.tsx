import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ComparedColumn, Comparison } from "../../compare/comparison.js";
import { showCount, showShare } from "../../detect/wording.js";
import type { ColumnCard } from "../../report/report.js";
import { Picture } from "../charts/picture.js";
import { Banner } from "../parts/banner.js";
import { Later } from "../parts/later.js";
import { Tabs } from "../parts/tabs.js";
import { usePages } from "../parts/use-pages.js";
import { ColumnShape } from "../report/column-shape.js";
import { CoveragePanel } from "../report/coverage.js";
import { FindingList } from "../report/finding-list.js";
import { exampleRows } from "../report/stored-rows.js";

const CARDS_PER_PAGE = 24;
const PICTURES_PER_FRAME = 6;

const change = (before?: string, after?: string): string =>
  [...new Set([before, after])].filter((text) => text !== undefined).join(" → ");

interface ComparedCardProps {
  column: ComparedColumn;
  comparison: Comparison;
  /** How long its picture waits to be drawn. */
  frames: number;
}

function ComparedCard({ column, comparison, frames }: ComparedCardProps): JSX.Element {
  const { before, after, chart } = column;
  const both = (show: (card: ColumnCard, rowCount: number) => string): string =>
    change(before && show(before, comparison.before.rowCount), after && show(after, comparison.after.rowCount));
  const side = after ? "after" : "before";
  return (
    <div class="card">
      <span class="card-title">
        <bdi>{both(({ name }) => name)}</bdi>
        <span class="type">{before && after ? both(({ type }) => type) : after ? "added" : "dropped"}</span>
      </span>
      {chart && (
        <Later frames={frames} standIn={<div class="picture awaited" aria-busy />}>
          <Picture chart={chart} />
        </Later>
      )}
      {!(before && after) && <ColumnShape card={column[side] as ColumnCard} rowCount={comparison[side].rowCount} />}
      <span class="facts">
        <span>{both(({ distinct }) => showCount(distinct))} distinct</span>
        <span>{both(({ missing }, rowCount) => showShare(missing / (rowCount || 1)))} missing</span>
      </span>
    </div>
  );
}

function ComparedColumns({ comparison }: { comparison: Comparison }): JSX.Element {
  const [search, setSearch] = useState("");
  const matches = comparison.columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const [shown, more] = usePages(matches, CARDS_PER_PAGE, "column");
  return (
    <div>
      <div class="heading">
        <h3>Each column in both tables</h3>
        <input
          type="search"
          aria-label="Search the columns"
          placeholder="Search"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <div class="cards wide">
        {matches.length === 0 && <p class="nothing">No column matches.</p>}
        {shown.map((column, position) => (
          <ComparedCard
            key={column.name}
            column={column}
            comparison={comparison}
            frames={Math.floor((position % CARDS_PER_PAGE) / PICTURES_PER_FRAME)}
          />
        ))}
        {more}
      </div>
    </div>
  );
}

export function ComparisonView({ comparison }: { comparison: Comparison }): JSX.Element {
  const [openName, openTab] = useState<string>();
  const { headline, after, findings, coverage } = comparison;
  const changes = (): JSX.Element => (
    <FindingList
      title="What changed"
      findings={findings}
      otherwise="Nothing changed by more than chance would explain."
      rowsOf={(finding) => exampleRows(after.source, finding)}
    />
  );
  const tabs = [
    { name: "Changes", content: changes },
    { name: "Columns", content: () => <ComparedColumns comparison={comparison} /> },
    { name: "Coverage", content: () => <CoveragePanel coverage={coverage} /> },
  ];
  return (
    <>
      <Banner headline={headline} />
      <Tabs tabs={tabs} openName={openName} onOpen={openTab} />
    </>
  );
}
