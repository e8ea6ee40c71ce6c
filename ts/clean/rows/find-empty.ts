import type { CleanAction } from "../audit/audit.js";
import { emptyRows } from "../kernels.js";
import type { Work } from "../work.js";
import { dooming } from "./drop-rows.js";
import { gapsOf } from "./gaps.js";

/** Drops the empty columns and marks the empty rows. A table with no rows keeps its columns. */
export async function findEmpty(work: Work): Promise<Work> {
  const { options, runner, rowCount } = work;
  if (rowCount === 0) return work;
  const gaps = await Promise.all(work.columns.map(({ typed }) => gapsOf(typed, runner)));
  const isDropped = work.columns.map(
    ({ isPreserved }, position) =>
      options.dropEmptyColumns !== false && !isPreserved && gaps[position]?.count === rowCount,
  );
  const drops = work.columns
    .filter((_, position) => isDropped[position])
    .map(({ name }): CleanAction => ({ step: "dropEmptyColumns", column: name, count: 1 }));
  const narrowed = {
    ...work,
    columns: work.columns.filter((_, position) => !isDropped[position]),
    actions: [...work.actions, ...drops],
  };

  const bits = gaps.flatMap((gap) => (gap?.count ? [gap.bits] : []));
  if (options.dropEmptyRows === false || bits.length < gaps.length) return narrowed;
  return dooming(narrowed, "dropEmptyRows", await runner.run(emptyRows, { gaps: bits }));
}
