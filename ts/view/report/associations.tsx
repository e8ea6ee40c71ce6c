import type { JSX } from "preact";
import type { AssociationMeasure, Associations } from "../../detect/finding.js";
import { clip } from "../../detect/wording.js";
import { LETTER_WIDTH } from "../charts/plot.js";
import { ColumnChips } from "./column-chips.js";
import { showStrength } from "./show-strength.js";

const MOST_PAIRS = 12;
const MOST_LABEL_LETTERS = 22;
/** Up to this many columns, a cell has room for its number. */
const MOST_NUMBERED = 22;
/** From this strength a cell is dark enough to need light text. */
const STRONG = 0.6;

const MEASURES: Record<AssociationMeasure, string> = {
  pearson: "Pearson",
  spearman: "Spearman",
  xi: "Xi",
  "cramers-v": "Cramér's V",
  eta: "Eta",
};

/** The lower half of the matrix, as the upper would repeat it. */
function Heatmap({ columns, values }: Associations["matrix"]): JSX.Element {
  const isNumbered = columns.length <= MOST_NUMBERED;
  const side = isNumbered ? Math.min(52, Math.max(28, 520 / columns.length)) : 15;
  const labels = columns.map((name) => clip(name, MOST_LABEL_LETTERS));
  const margin = 16 + Math.max(...labels.map(({ length }) => length)) * LETTER_WIDTH * 1.15;
  const body = side * (columns.length - 1);
  const [width, height] = [margin + body, body + margin * 0.75];
  const cellsOf = (row: number): JSX.Element[] =>
    values[row].slice(0, row).map((value, column) => (
      <g transform={`translate(${column * side})`}>
        <title>{`${columns[row]} and ${columns[column]}: ${value === null ? "not measured" : showStrength(value)}`}</title>
        <rect
          class={value && value < 0 ? "negative" : "positive"}
          style={{ "--share": Math.abs(value ?? 0) }}
          width={side - 2}
          height={side - 2}
          rx={3}
        />
        {isNumbered && value !== null && Math.abs(value) >= 0.1 && (
          <text class={Math.abs(value) >= STRONG ? "value strong" : "value"} x={side / 2 - 1} y={side / 2 + 2.5}>
            {showStrength(value).replace("0.", ".").replace("1.00", "1")}
          </text>
        )}
      </g>
    ));
  return (
    <svg
      class="heatmap"
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      height={height}
      role="img"
      aria-label="Heatmap of associations"
    >
      {labels.slice(1).map((label, above) => (
        <g transform={`translate(${margin} ${above * side})`}>
          <text x={-8} y={side / 2 + 3}>
            {label}
          </text>
          {cellsOf(above + 1)}
        </g>
      ))}
      {labels.slice(0, -1).map((label, column) => (
        <text transform={`translate(${margin + (column + 0.5) * side + 2} ${body + 10}) rotate(-45)`}>{label}</text>
      ))}
    </svg>
  );
}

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
