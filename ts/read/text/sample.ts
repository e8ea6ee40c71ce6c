import { decodeText } from "../../column/cell.js";
import { bytesAt, type TextChunk } from "../../column/chunk.js";

/** What a cell looks like alone. */
export const CellKind = { Empty: 0, Text: 1, Number: 2, Date: 3, Boolean: 4 } as const;

/** A table's first rows, as crates/text gives them. */
export interface Sample {
  cells: TextChunk;
  kinds: Uint8Array;
  widths: Uint32Array;
  lines: Uint32Array;
}

export interface SampleRow {
  /** Its place in the sample, blank rows included. */
  position: number;
  /** From 0. */
  line: number;
  kinds: Uint8Array;
  /** How many cells are not empty. */
  filled: number;
  /** Without the spaces around it. */
  text(column: number): string;
  written(column: number): string;
  startsWithSpace(column: number): boolean;
}

/** Enough to see past a long preamble. Types never come from these rows. */
export const SAMPLE_ROWS = 128;

const SPACE = 0x20;

/** The rows that are not blank. */
export function sampleRows({ cells, kinds, widths, lines }: Sample): SampleRow[] {
  let end = 0;
  const rows = Array.from(widths, (width, position): SampleRow => {
    const start = end;
    end += width;
    let filled = 0;
    for (let cell = start; cell < end; cell++) if (kinds[cell] !== CellKind.Empty) filled++;
    const written = (column: number): string => (column < width ? decodeText(bytesAt(cells, start + column)) : "");
    return {
      position,
      line: lines[position],
      kinds: kinds.subarray(start, end),
      filled,
      text: (column) => written(column).trim(),
      written,
      startsWithSpace: (column) => cells.bytes[cells.offsets[start + column]] === SPACE,
    };
  });
  return rows.filter(({ filled }) => filled > 0);
}

/** The commonest width, leaving out rows of one field if any has more. A tie goes to the one met first. */
export function usualWidth(rows: readonly SampleRow[]): number {
  const counts = new Map<number, number>();
  for (const { kinds } of rows) if (kinds.length > 1) counts.set(kinds.length, (counts.get(kinds.length) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [1, 0])[0];
}
