import { lastAtMost } from "../../column/chunked.js";
import type { LineMap } from "../raw-table.js";

export class LineMapBuilder {
  readonly #rows: number[] = [];
  readonly #lines: number[] = [];

  /** `jumps` holds pairs of a row and its line, both counted from the block's start. */
  addBlock(firstRow: number, firstLine: number, jumps: Uint32Array): void {
    if (jumps[0] !== 0) this.#add(firstRow, firstLine);
    for (let pair = 0; pair < jumps.length; pair += 2) this.#add(firstRow + jumps[pair], firstLine + jumps[pair + 1]);
  }

  lineOf(row: number): number {
    const position = lastAtMost(this.#rows, row);
    return this.#lines[position] + row - this.#rows[position];
  }

  finish(): LineMap {
    return { rows: this.#rows, lines: this.#lines };
  }

  #add(row: number, line: number): void {
    const last = this.#rows.length - 1;
    if (last >= 0 && this.#lines[last] + row - this.#rows[last] === line) return;
    this.#rows.push(row);
    this.#lines.push(line);
  }
}
