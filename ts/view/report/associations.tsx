import type { JSX } from "preact";
import type { AssociationMeasure, Associations } from "../../detect/finding.js";
import { ColumnChips } from "./column-chips.js";
import { Heatmap } from "./heatmap.js";
import { showStrength } from "./show-strength.js";

const MOST_PAIRS = 12;

const MEASURES: Record<AssociationMeasure, string> = {
  pearson: "Pearson",
  spearman: "Spearman",
  xi: "Xi",
  "cramers-v": "Cramér's V",
  eta: "Eta",
};

function strongestPairs({ partners }: Associations): { names: string[]; measure: AssociationMeasure; value: number }[] {
  const pairs = partners
    .flatMap(({ column, strongest }) => strongest.map((partner) => ({ ...partner, names: [column, partner.column] })))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    // A pair is listed under both its columns.
    .slice(0, 2 * MOST_PAIRS);
  const firstOf = ([a, b]: string[]): number => pairs.findIndex(({ names }) => names.includes(a) && names.includes(b));
  return pairs.filter(({ names }, position) => firstOf(names) === position).slice(0, MOST_PAIRS);
}

export function AssociationsPanel({ associations }: { associations: Associations }): JSX.Element {
  return (
    <div class="overview">
      <div>
        <div class="heading">
          <h3>How strongly columns move together</h3>
          <span class="ramp">
            −1 <i /> 1
          </span>
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
        <section class="scroller" tabIndex={0} aria-label="Heatmap">
          <Heatmap {...associations.matrix} />
        </section>
      </div>
      <div>
        <div class="heading">
          <h3>Strongest pairs</h3>
        </div>
        <ol class="pairs framed">
          {strongestPairs(associations).map(({ names, measure, value }) => (
            <li>
              <ColumnChips names={names} />
              <span class="quiet">{MEASURES[measure]}</span>
              <b>{showStrength(value)}</b>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
