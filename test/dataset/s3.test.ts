import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BUCKET, type S3Server, startS3Server } from "../../scripts/bench/s3-server.js";
import { refusal } from "../formats/read-table.js";
import { tabsight } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";
import { range } from "../support/tables.js";
import { contentOf, folderOf, open, parquet } from "./folders.js";

/** More than one page of a listing. */
const FILE_COUNT = 1050;
const ODD_KEY = "odd/city=a+b & c%3F/é (1).parquet";

let server: S3Server;
let file: Uint8Array;

beforeAll(async () => {
  [server, file] = await Promise.all([startS3Server(), parquet({ n: [1, 2] })]);
  const keys = range(FILE_COUNT, (at) => `sales/day=${at % 3}/${at}.parquet`);
  await Promise.all([...keys, "sales/_SUCCESS", "sales-old/a.parquet", ODD_KEY].map((key) => server.put(key, file)));
});
afterAll(() => server?.stop());

const inS3 = (path, options) => open(`s3://${BUCKET}/${path}`, { s3: server.s3, ...options });

test("a prefix is listed over several pages, and then each new object costs one footer", async () => {
  const options = { cache: true, cacheDir: scratchFolder() };
  const opens = [await inS3("sales", options), await inS3("sales/", options)];
  await server.put("sales/day=3/new.parquet", file);
  opens.push(await inS3("sales", options));
  expect(opens.map(({ footersRead, rowCount }) => [footersRead, rowCount / 2])).toEqual([
    [FILE_COUNT, FILE_COUNT],
    [0, FILE_COUNT],
    [1, FILE_COUNT + 1],
  ]);
  expect(opens[1].columnNames).toEqual(["n", "day"]);
  const [entry] = readdirSync(options.cacheDir);
  expect(readFileSync(join(options.cacheDir, entry), "utf8") + JSON.stringify(opens[2])).not.toMatch(
    /local-(key-id|secret)/,
  );
});

test("a glob and a single key choose their objects", async () => {
  expect((await contentOf(await inS3("sales/*/10?.parquet"))).day.slice(0, 3)).toEqual(["integer", 0, 0]);
  expect((await inS3("sales/day=1/1.parquet")).shape.files).toMatchObject([{ name: "1.parquet", rowCount: 2 }]);
});

test("a key with characters that need escaping is signed and read", async () => {
  const s3 = { ...server.s3, credentials: async () => server.s3.credentials };
  expect(await contentOf(await inS3("odd", { s3 }))).toEqual({
    n: ["integer", 1, 2],
    city: ["string", "a+b & c?", "a+b & c?"],
  });
});

test("a wrong key and a wrong bucket are named, and the key is not", async () => {
  const s3 = { ...server.s3, credentials: { accessKeyId: "local-key-id", secretAccessKey: "hush" } };
  const error = await inS3("sales", { s3 }).catch((error) => error);
  expect(error).toMatchObject(refusal("READ_FAILED", /403 \(SignatureDoesNotMatch\).*credentials/));
  expect(error.stack).not.toMatch(/hush|local-key-id/);
  await expect(open("s3://absent/a", { s3: server.s3 })).rejects.toMatchObject(
    refusal("FILE_NOT_FOUND", /NoSuchBucket/),
  );
});

test("the command takes its keys from the AWS variables, or from a profile", async () => {
  const { accessKeyId, secretAccessKey } = server.s3.credentials;
  const folder = await folderOf({
    credentials: `[work]\naws_access_key_id = ${accessKeyId}\naws_secret_access_key=${secretAccessKey}\n`,
  });
  const files = { AWS_SHARED_CREDENTIALS_FILE: join(folder, "credentials"), AWS_CONFIG_FILE: join(folder, "none") };
  const base = {
    ...files,
    AWS_ENDPOINT_URL_S3: server.s3.endpoint,
    AWS_SESSION_TOKEN: "",
    AWS_ACCESS_KEY_ID: "",
    AWS_PROFILE: "",
  };
  for (const keys of [
    { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey },
    { AWS_PROFILE: "work" },
  ]) {
    const { stdout, stderr } = tabsight(["shape", `s3://${BUCKET}/odd`, "--no-cache"], { env: { ...base, ...keys } });
    expect(stdout + stderr).toMatch(/^2 rows and 2 columns in 1 file/);
  }
});
