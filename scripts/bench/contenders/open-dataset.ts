import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { type DatasetOptions, openDataset } from "../../../ts/index.js";
import type { S3Server } from "../s3-server.js";
import { reportTimings } from "./timing.js";

export interface DatasetJob {
  location: string;
  /** `listing` is the yardstick: the calls that any listing needs, with none of tabsight's code. */
  how: "cold" | "warm" | "listing";
  cacheDir: string;
  s3?: S3Server["s3"];
  /** Added to each request. */
  latencyMilliseconds?: number;
}

function listFolder(folder: string): unknown[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? listFolder(join(folder, entry.name)) : statSync(join(folder, entry.name), { bigint: true }),
  );
}

async function listBucket(location: string, { endpoint, region, credentials }: S3Server["s3"]): Promise<void> {
  const client = new AwsClient({ ...credentials, region, service: "s3" });
  const { host, pathname } = new URL(location);
  for (let token: string | undefined = ""; token !== undefined; ) {
    const from: string = token && `&continuation-token=${encodeURIComponent(token)}`;
    const page = await (
      await client.fetch(`${endpoint}/${host}/?list-type=2&prefix=${pathname.slice(1)}/${from}`)
    ).text();
    token = /<NextContinuationToken>(.+?)</.exec(page)?.[1];
  }
}

function delayRequests(milliseconds: number): void {
  const { fetch } = globalThis;
  globalThis.fetch = async (...request) => {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    return fetch(...request);
  };
}

await reportTimings(async ({ location, how, cacheDir, s3, latencyMilliseconds }: DatasetJob) => {
  if (latencyMilliseconds) delayRequests(latencyMilliseconds);
  if (how === "listing") return () => (s3 ? listBucket(location, s3) : listFolder(location));
  const options: DatasetOptions = { cacheDir, s3, cache: how === "warm" };
  if (how === "warm") await openDataset(location, options);
  return () => openDataset(location, options);
});
