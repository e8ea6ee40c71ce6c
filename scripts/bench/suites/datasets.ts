import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { openTable } from "../../../ts/index.js";
import type { Bench, Timing } from "../bench.js";
import { inNode } from "../contender.js";
import type { DatasetJob } from "../contenders/open-dataset.js";
import { BUCKET, type S3Server, startS3Server } from "../s3-server.js";
import { faster, type Result, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

const LATENCY_MILLISECONDS = 20;
const FILES_PER_FOLDER = 100;

const duckdbShape = inNode<{ path: string }>("native DuckDB", "duckdb-shape.ts");

async function* measure(
  bench: Bench,
  count: number,
  file: Uint8Array,
  root: string,
  server: S3Server,
): AsyncIterable<Result> {
  const nameAt = (_: unknown, at: number): string => `${count}/day=${Math.floor(at / FILES_PER_FOLDER)}/${at}.parquet`;
  const names = Array.from({ length: count }, nameAt);
  for (const name of names) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), file);
  }
  await Promise.all(names.map((name) => server.put(name, file)));

  const cacheDir = join(root, "cache");
  const local = { location: join(root, String(count)) };
  const remote = { location: `s3://${BUCKET}/${count}`, s3: server.s3, latencyMilliseconds: LATENCY_MILLISECONDS };
  const time = (place: typeof local, how: DatasetJob["how"]): Promise<Timing> =>
    bench.time(inNode<DatasetJob>(how, "open-dataset.ts"), { ...place, how, cacheDir }, how === "cold" ? 1 : undefined);
  const [files, duckdb] = [`${count} Parquet files`, await bench.time(duckdbShape, { path: local.location })];
  yield within(`Warm open, ${files}`, await time(local, "warm"), await time(local, "listing"), 1.5);
  yield faster(`Warm open, ${files}`, await time(local, "warm"), duckdb, 3);
  yield faster(`Cold open, ${files}`, await time(local, "cold"), duckdb);
  yield within(`Warm open on S3, ${files}`, await time(remote, "warm"), await time(remote, "listing"), 1.5);
  yield faster(`Warm open on S3, ${files}`, await time(remote, "warm"), await time(remote, "cold"), 10);
}

export const datasets: Suite = {
  name: "datasets",
  title: `Opening many files, locally and on S3 with ${LATENCY_MILLISECONDS} ms added to each request`,
  async *run(bench) {
    const table = await openTable(await tableFile(orders(100)));
    const file = new Uint8Array(await (await table.toParquet()).arrayBuffer());
    const root = mkdtempSync(join(tmpdir(), "tabsight-datasets-"));
    const server = await startS3Server();
    try {
      for (const count of new Set([1000, 10_000].map((count) => bench.rows(count))))
        yield* measure(bench, count, file, root, server);
    } finally {
      await server.stop();
      rmSync(root, { recursive: true });
    }
  },
};
