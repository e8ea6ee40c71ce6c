import type { JSX } from "preact";
import { ColumnList } from "../report/column-list.js";
import { Preview } from "../report/stored-rows.js";
import type { Underway } from "./session.js";

const STAGES: Record<Underway["stage"], string> = {
  read: "Reading the table",
  index: "Counting each column",
  detect: "Looking for findings",
  clean: "Cleaning",
  done: "Finishing",
};

export function Working({ underway, onCancel }: { underway: Underway; onCancel(): void }): JSX.Element {
  const { stage, fraction, cards, rowCount = 0, head } = underway;
  return (
    <>
      <div class="working">
        <p role="status">{STAGES[stage]}…</p>
        <div class="meter" role="progressbar" aria-label="Progress" aria-valuenow={Math.round(100 * fraction)}>
          <i style={{ scale: `${fraction} 1` }} />
        </div>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
      {(head || cards.length > 0) && (
        <div class="panel stack">
          {cards.length > 0 && <ColumnList cards={cards} rowCount={rowCount} />}
          {head && <Preview report={head} />}
        </div>
      )}
    </>
  );
}
