import type { JSX } from "preact";
import type { Associations } from "../../detect/finding.js";
import { clip } from "../../detect/wording.js";
import { LETTER_WIDTH } from "../charts/plot.js";
import { Later } from "../parts/later.js";
import { showStrength } from "./show-strength.js";

const MOST_LABEL_LETTERS = 22;
/** Up to this many columns, a cell has room for its number. */
const MOST_NUMBERED = 22;
/** From this strength a cell is dark enough to need light text. */
const STRONG = 0.6;
/** A weaker cell's number would be clutter. */
const NOTABLE = 0.1;
const CELLS_PER_FRAME = 300;

interface HeatCellProps {
  pair: string;
  value: number | null;
  x: number;
  side: number;
  isNumbered: boolean;
}

function HeatCell({ pair, value, x, side, isNumbered }: HeatCellProps): JSX.Element {
  const strength = Math.abs(value ?? 0);
  const text = value === null ? "not measured" : showStrength(value);
  return (
    <>
      <rect
        class={value && value < 0 ? "negative" : "positive"}
        style={{ "--share": strength }}
        x={x}
        width={side - 2}
        height={side - 2}
        rx={3}
      >
        <title>{`${pair}: ${text}`}</title>
      </rect>
      {isNumbered && strength >= NOTABLE && (
        <text class={strength >= STRONG ? "value strong" : "value"} x={x + side / 2 - 1} y={side / 2 + 2.5}>
          {text.replace("0.", ".").replace("1.00", "1")}
        </text>
      )}
    </>
  );
}

/** The lower half of the matrix, as the upper would repeat it. */
export function Heatmap({ columns, values }: Associations["matrix"]): JSX.Element {
  const isNumbered = columns.length <= MOST_NUMBERED;
  const side = isNumbered ? Math.min(52, Math.max(28, 520 / columns.length)) : 15;
  const labels = columns.map((name) => clip(name, MOST_LABEL_LETTERS));
  const margin = 16 + Math.max(...labels.map(({ length }) => length)) * LETTER_WIDTH * 1.15;
  const body = side * (columns.length - 1);
  const [width, height] = [margin + body, body + margin * 0.75];
  const cellsOf = (row: number): JSX.Element => (
    <Later frames={Math.floor((row * row) / 2 / CELLS_PER_FRAME)} standIn={<g aria-busy />}>
      {values[row].slice(0, row).map((value, column) => (
        <HeatCell
          pair={`${columns[row]} and ${columns[column]}`}
          value={value}
          x={column * side}
          side={side}
          isNumbered={isNumbered}
        />
      ))}
    </Later>
  );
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
