// Places tables in layers, each parent to the left of its children, so that links run one way and seldom cross.
import type { ForeignKeyEvidence, TableColumns } from "../../many/many-report.js";

export const BOX_WIDTH = 168;
const TITLE_HEIGHT = 46;
const KEY_HEIGHT = 20;
const LAYER_GAP = 84;
const BOX_GAP = 18;
const FOOT = 8;
/** Tables with no link fill rows of at least this many, below the rest. */
const LEAST_LAYERS = 4;

export interface Box {
  table: string;
  /** Its columns that take part in a link. A composite key is one entry. */
  keys: string[];
  x: number;
  y: number;
  height: number;
}

type Link = Pick<ForeignKeyEvidence, "child" | "parent">;

const keyOf = ({ columns }: TableColumns): string => columns.join(", ");

/** How many generations lie below each table. A link that closes a cycle is passed over. */
function generations(tables: string[], childrenOf: (table: string) => string[]): Map<string, number> {
  const found = new Map<string, number>();
  const visit = (table: string): number => {
    if (!found.has(table)) {
      found.set(table, -1);
      found.set(table, 1 + Math.max(-1, ...childrenOf(table).map(visit)));
    }
    return found.get(table) as number;
  };
  tables.forEach(visit);
  return found;
}

export function layOut(tables: string[], links: Link[]): Map<string, Box> {
  const ends = links.flatMap(({ parent }) => parent).concat(links.map(({ child }) => child));
  const keysOf = (table: string): string[] => [...new Set(ends.filter((end) => end.table === table).map(keyOf))];
  const childrenOf = (table: string): string[] =>
    links
      .filter(({ parent, child }) => parent.table === table && child.table !== table)
      .map(({ child }) => child.table);
  const linked = tables.filter((table) => keysOf(table).length > 0);
  const heights = generations(linked, childrenOf);
  const layers = 1 + Math.max(-1, ...heights.values());
  const boxes = new Map<string, Box>();
  const place = (table: string, layer: number, y: number): number => {
    const keys = keysOf(table);
    const height = TITLE_HEIGHT + keys.length * KEY_HEIGHT + FOOT;
    boxes.set(table, { table, keys, x: layer * (BOX_WIDTH + LAYER_GAP), y, height });
    return y + height + BOX_GAP;
  };

  let bottom = 0;
  for (let generation = 0; generation < layers; generation++) {
    // A parent goes level with the ends of its links, or as near below as there is room.
    const level = (table: string): number => {
      const placed = links.filter(({ parent, child }) => parent.table === table && boxes.has(child.table));
      return (
        placed.reduce((sum, { child }) => sum + anchorOf(boxes, child) - TITLE_HEIGHT - KEY_HEIGHT / 2, 0) /
        (placed.length || 1)
      );
    };
    const layer = linked
      .filter((table) => heights.get(table) === generation)
      .map((table) => ({ table, y: level(table) }));
    let free = 0;
    for (const { table, y } of layer.sort((a, b) => a.y - b.y))
      free = place(table, layers - 1 - generation, Math.max(free, y));
    bottom = Math.max(bottom, free);
  }
  const across = Math.max(LEAST_LAYERS, layers);
  for (const [position, table] of tables.filter((name) => !boxes.has(name)).entries()) {
    place(table, position % across, bottom + Math.floor(position / across) * (TITLE_HEIGHT + FOOT + BOX_GAP));
  }
  return boxes;
}

/** The height at which a link meets its key. */
export function anchorOf(boxes: Map<string, Box>, end: TableColumns): number {
  const { y, keys } = boxes.get(end.table) as Box;
  return y + TITLE_HEIGHT + (keys.indexOf(keyOf(end)) + 0.5) * KEY_HEIGHT;
}
