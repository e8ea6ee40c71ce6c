// The engine optimises code only once it has run for a while, which nearly doubles the time of a first profile.

import { nextTask } from "../../platform/browser-next-task.js";
import { profile } from "../../profile/profile.js";
import type { SourceOptions } from "../../table/source-options.js";

/** Enough for the paths that long tables take, and done in about the time that it takes to pick a file. */
const PARTS = 20;
const ROWS_PER_PART = 2000;
const HEADER = "id,time,day,label,text,count,amount,total,ratio,flag\n";
const HOUR_MILLISECONDS = 3_600_000;

/** A row with a cell of each common type. */
function madeUpRow(row: number): string {
  const draw = (size: number): number => Math.floor(Math.random() * size);
  const time = new Date(row * HOUR_MILLISECONDS).toISOString();
  const [count, amount] = [1 + draw(9), draw(1e6)];
  const numbers = [count, amount / 100, (count * amount) / 100, draw(20) ? draw(1e6) / 1e6 : ""];
  return `${row},${time},${time.slice(0, 10)},kind ${draw(30)},"${draw(1e9).toString(36)}, x",${numbers},${count > 4}\n`;
}

/** Profiles a made-up table, and throws the report away. */
export async function rehearse(options: SourceOptions): Promise<void> {
  const parts = [HEADER];
  for (let part = 0; part < PARTS && !options.signal?.aborted; part++) {
    parts.push(Array.from({ length: ROWS_PER_PART }, (_, row) => madeUpRow(part * ROWS_PER_PART + row)).join(""));
    await nextTask();
  }
  await profile(new Blob(parts), options);
}
