import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { refusal } from "../formats/read-table.js";
import { scratchFolder } from "../support/scratch.js";
import { range, seededRandom } from "../support/tables.js";
import { contentOf, open, parquet } from "./folders.js";

/** Serves `file` at every path. `fault` may answer a request in its place. */
async function serve(file, { ranges = true } = {}) {
  const state = { file, etag: "1", bytesSent: 0, mostOpen: 0, fault: () => false };
  let openCount = 0;
  const server = createServer(async (request, response) => {
    state.mostOpen = Math.max(state.mostOpen, ++openCount);
    await new Promise((resolve) => setTimeout(resolve, 2));
    openCount--;
    if (state.fault(request, response)) return;
    const [, first, last] = (ranges && /(\d+)-(\d+)/.exec(request.headers.range)) || [];
    const body = first ? state.file.subarray(Number(first), Number(last) + 1) : state.file;
    state.bytesSent += body.length;
    const place = first && { "content-range": `bytes ${first}-${last}/${state.file.length}` };
    response.writeHead(first ? 206 : 200, { etag: `"${state.etag}"`, ...place }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const urls = (count) =>
    range(count, (at) => new URL(`http://127.0.0.1:${server.address().port}/k=${at}/a.parquet?signature=hush`));
  return Object.assign(state, { urls });
}

test("only the footers and the columns asked for are fetched", async () => {
  const random = seededRandom(1);
  const server = await serve(await parquet({ small: range(100_000, () => 7), large: range(100_000, random) }));
  const { small, k } = await contentOf(await open(server.urls(2), { columns: ["small", "k"] }));
  expect([small.length, small.at(-1), k[1], k.at(-1)]).toEqual([200_001, 7, 0, 1]);
  expect(server.bytesSent).toBeLessThan(server.file.length / 2);
});

test.each([true, false])("text is read from a server whose support for ranges is %s", async (ranges) => {
  const server = await serve(Buffer.from("n\n1\n"), { ranges });
  expect((await contentOf(await open(server.urls(2)))).n).toEqual(["integer", 1, 1]);
});

test("requests are bounded", async () => {
  const server = await serve(await parquet({ n: [1] }));
  expect((await open(server.urls(120))).rowCount).toBe(120);
  expect(server.mostOpen).toBeLessThanOrEqual(48);
});

test("a busy server and a dropped connection are tried again", async () => {
  const server = await serve(await parquet({ n: [1] }));
  const faults = [(response) => response.writeHead(503).end(), (response) => response.destroy()];
  server.fault = (_, response) => faults.pop()?.(response);
  expect((await open(server.urls(1))).rowCount).toBe(1);
});

test("a failure is not remembered, and neither the cache, the dataset nor the error holds the query", async () => {
  const server = await serve(await parquet({ n: [1] }));
  const options = { cache: true, cacheDir: scratchFolder() };
  server.fault = ({ url, headers }, response) =>
    url.includes("k=1") && headers.range !== "bytes=0-0" && response.writeHead(403).end(url);
  const error = await open(server.urls(2), options).catch((error) => error);
  expect(error).toMatchObject(refusal("READ_FAILED", /k=1\/a\.parquet.*403/));
  server.fault = () => false;
  const dataset = await open(server.urls(2), options);
  expect([dataset.footersRead, dataset.rowCount]).toEqual([1, 2]);
  const entries = readdirSync(options.cacheDir).map((name) => readFileSync(join(options.cacheDir, name), "utf8"));
  expect([error.stack, JSON.stringify(dataset), ...entries].join()).not.toContain("hush");
});

test("a file with a new ETag has changed", async () => {
  const server = await serve(await parquet({ n: [1] }));
  const dataset = await open(server.urls(1));
  server.etag = "2";
  await expect(contentOf(dataset)).rejects.toMatchObject(refusal("SOURCE_CHANGED", /a\.parquet/));
});
