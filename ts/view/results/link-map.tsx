import type { JSX } from "preact";
import { countOf } from "../../detect/wording.js";
import type { ForeignKeyFinding, ManyReport } from "../../many/many-report.js";
import { anchorOf, BOX_WIDTH, type Box, layOut } from "./link-layout.js";

/** How far a link runs level before it bends. */
const BEND = 44;

function Link({ finding, boxes }: { finding: ForeignKeyFinding; boxes: Map<string, Box> }): JSX.Element {
  const { child, parent, support, exceptions } = finding.evidence;
  const [childX, parentX] = [child, parent].map(({ table }) => (boxes.get(table) as Box).x);
  const [fromY, toY] = [anchorOf(boxes, child), anchorOf(boxes, parent)];
  const toX = parentX + BOX_WIDTH;
  // A link within one table, or against the layers, leaves by the side on which it arrives.
  const [fromX, bend] = childX > parentX ? [childX, -BEND] : [childX + BOX_WIDTH, BEND];
  return (
    <g class={`link-line ${exceptions > 0 ? "orphaned" : ""}`}>
      <title>{finding.claim}</title>
      <path
        stroke-dasharray={support === "range" ? "4 4" : undefined}
        d={`M${fromX} ${fromY}C${fromX + bend} ${fromY} ${toX + BEND} ${toY} ${toX} ${toY}`}
      />
      <path d={`M${toX + 7} ${toY - 4}l-6 4l6 4`} />
    </g>
  );
}

/** Each table as a box that opens it, with an arrow from every foreign key to its parent. */
export function LinkMap({ many, onOpen }: { many: ManyReport; onOpen(table: string): void }): JSX.Element {
  const boxes = layOut(
    Object.keys(many.tables),
    many.findings.map(({ evidence }) => evidence),
  );
  const all = [...boxes.values()];
  const width = Math.max(0, ...all.map(({ x }) => x)) + BOX_WIDTH + BEND;
  const height = Math.max(0, ...all.map((box) => box.y + box.height));
  return (
    <div class="framed">
      <div class="scroller">
        <div class="link-map">
          <svg
            width={width}
            height={height}
            role="img"
            aria-label="The links between the tables, which are listed below"
          >
            {many.findings.map((finding) => (
              <Link key={finding.id} finding={finding} boxes={boxes} />
            ))}
          </svg>
          {all.map(({ table, keys, x, y, height }) => (
            <button
              key={table}
              type="button"
              style={{ left: `${x}px`, top: `${y}px`, width: `${BOX_WIDTH}px`, height: `${height}px` }}
              onClick={() => onOpen(table)}
            >
              <b>{table}</b>
              <span class="type">{countOf(many.tables[table].overview.rowCount, "row")}</span>
              {keys.map((key) => (
                <code key={key}>{key}</code>
              ))}
            </button>
          ))}
        </div>
      </div>
      <p class="legend">An arrow points to the parent. A dashed one is only a candidate; an orange one has orphans.</p>
    </div>
  );
}
