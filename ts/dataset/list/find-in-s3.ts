import { decodeText } from "../../column/cell.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { DatasetOptions } from "../dataset-options.js";
import { assertNoTableLog, isHidden } from "./data-files.js";
import { hasWildcard, parseGlob } from "./glob.js";
import { byName, type FileBytes, type Found, type ListedFile } from "./listed-file.js";
import { plainEtag, remoteBytes } from "./remote-bytes.js";
import { type Answer, refusal, request } from "./request.js";
import { S3Bucket } from "./s3-bucket.js";

interface S3Object {
  key: string;
  size: number;
  etag?: string;
  modified: string;
}

/** A page lists a thousand keys of at most a kilobyte each. */
const MOST_PAGE_BYTES = 16 * 2 ** 20;

/** The objects under a prefix or that match a glob, or the one object with that key. */
export async function findInS3(location: string, { s3, signal }: DatasetOptions): Promise<Found> {
  const [name, ...segments] = location.slice("s3://".length).split("/");
  const bucket = new S3Bucket(name, s3);
  const path = segments.join("/");
  const glob = hasWildcard(path) ? await parseGlob(path) : undefined;
  const list = (prefix: string, mostKeys?: number): Promise<S3Object[]> =>
    listObjects(bucket, `s3://${name}/${prefix}`, prefix, mostKeys, signal);

  let folder = (glob?.base ?? path).replace(/([^/])\/*$/, "$1/");
  let objects = await list(folder);
  const isOneKey = !glob && objects.length === 0 && folder !== path;
  if (isOneKey) {
    objects = (await list(path, 1)).filter(({ key }) => key === path);
    if (objects.length > 0) folder = path.slice(0, path.lastIndexOf("/") + 1);
  }
  const isFolder = !glob && !isOneKey;
  const files: ListedFile[] = [];
  for (const { key, size, etag, modified } of objects) {
    const relative = key.slice(folder.length);
    if (isFolder) assertNoTableLog(relative);
    if (key.endsWith("/") || (!isOneKey && isHidden(relative)) || glob?.matches(relative) === false) continue;
    const open = async (): Promise<FileBytes> =>
      remoteBytes({ send: bucket.sender(key), place: `s3://${name}/${key}`, size, etag });
    files.push({ name: relative, size, version: `${modified} ${etag ?? ""}`.trim(), open });
  }
  return { root: bucket.address + folder, files: files.sort(byName), isFolder };
}

async function listObjects(
  bucket: S3Bucket,
  place: string,
  prefix: string,
  mostKeys: number | undefined,
  signal?: AbortSignal,
): Promise<S3Object[]> {
  const objects: S3Object[] = [];
  const tokens = new Set<string>();
  for (let token: string | undefined = ""; token !== undefined; ) {
    const query = { "list-type": "2", prefix, "max-keys": String(mostKeys ?? 1000) };
    const send = bucket.sender("", token ? { ...query, "continuation-token": token } : query);
    const ask = (): Promise<Answer> => request(send, place, { mostBytes: MOST_PAGE_BYTES, signal });
    let answer = await ask();
    const region = answer.headers.get("x-amz-bucket-region") ?? "";
    if (answer.status !== 200 && /^[\w-]+$/.test(region) && region !== bucket.region) {
      bucket.region = region;
      answer = await ask();
    }
    if (answer.status !== 200) throw refusal(answer, place);
    const page = decodeText(answer.body);
    for (const [entry] of page.matchAll(/<Contents>.*?<\/Contents>/gs)) {
      const [key = "", size, etag, modified = ""] = ["Key", "Size", "ETag", "LastModified"].map((tag) =>
        textOf(entry, tag),
      );
      objects.push({ key, size: Number(size), etag: plainEtag(etag), modified });
    }
    tokens.add(token);
    token =
      !mostKeys && textOf(page, "IsTruncated") === "true" ? (textOf(page, "NextContinuationToken") ?? "") : undefined;
    if (!page.includes("</ListBucketResult>") || (token !== undefined && tokens.has(token))) {
      throw new TabsightError(
        "READ_FAILED",
        `The server did not give a whole listing of ${place}. Check the endpoint.`,
      );
    }
  }
  return objects;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** S3's listing is flat, and its elements hold only text. */
function textOf(xml: string, tag: string): string | undefined {
  const start = xml.indexOf(`<${tag}>`);
  if (start < 0) return undefined;
  return xml
    .slice(start + tag.length + 2, xml.indexOf(`</${tag}>`, start))
    .replace(
      /&(amp|lt|gt|quot|apos|#x?[\da-f]+);/gi,
      (_, name) => ENTITIES[name] ?? String.fromCodePoint(Number(`0${name.slice(1)}`)),
    );
}
