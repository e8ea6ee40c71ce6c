import { openTable, type Table } from "../../../ts/index.js";
import { reportTimings } from "./timing.js";

export interface LookUpJob {
  rows: number;
  /** How the column comes to be known as sorted. */
  how: "scan" | "sort" | "setSorted";
  /** Of a minimum, a maximum and a quantile each. */
  rounds: number;
}

async function sortedTable({ rows, how }: LookUpJob): Promise<Table> {
  const isMissing = (row: number): boolean => row >= rows * 0.99;
  const values = Float64Array.from({ length: rows }, (_, row) => (isMissing(row) ? Number.NaN : row / 7));
  if (how === "sort") return (await openTable({ value: values.reverse() })).sort("value");
  const table = await openTable({ value: values });
  return how === "scan" ? table : table.setSorted("value");
}

await reportTimings(async (job: LookUpJob) => {
  const column = (await sortedTable(job)).column("value");
  if ((await column.sortOrder()) !== "ascending")
    throw new Error(`The column is not known as sorted after ${job.how}.`);
  return async () => {
    for (let round = 0; round < job.rounds; round++) {
      await Promise.all([column.min(), column.max(), column.quantile(round / job.rounds)]);
    }
  };
});
