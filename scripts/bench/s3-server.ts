// A real S3 server on loopback, for the tests and the benchmark: SeaweedFS from conda-forge.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { inTurns } from "../../ts/dataset/in-turns.js";
import { cacheFolder } from "../build/root.js";

export interface S3Server {
  /** For `openDataset`. */
  s3: { endpoint: string; region: string; credentials: { accessKeyId: string; secretAccessKey: string } };
  put(key: string, body: Uint8Array): Promise<void>;
  stop(): Promise<void>;
}

export const BUCKET = "tables";

const MOST_START_ATTEMPTS = 600;

function weedProgram(): string {
  const folder = join(cacheFolder, "seaweedfs");
  const program = join(folder, "bin/weed");
  if (!existsSync(program))
    execFileSync("micromamba", ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", "seaweedfs"]);
  return program;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer());
  await Promise.all(servers.map((server) => new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve))));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
  return ports;
}

export async function startS3Server(): Promise<S3Server> {
  const program = weedProgram();
  const folder = mkdtempSync(join(tmpdir(), "tabsight-s3-"));
  const credentials = { accessKeyId: "local-key-id", secretAccessKey: "local-secret-key" };
  const keys = { accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey };
  const identities = [{ name: "local", credentials: [keys], actions: ["Admin", "Read", "List", "Write"] }];
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));
  const portFlags = ["s3", "master", "volume", "filer"].flatMap((part) => [`-${part}.port`, `-${part}.port.grpc`]);
  const ports = await freePorts(portFlags.length);
  const flags = [
    ...["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=256"],
    ...["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-dir=.", "-volume.max=32", "-volume.minFreeSpace=0"],
    ...portFlags.map((flag, position) => `${flag}=${ports[position]}`),
  ];
  const server = spawn(program, ["server", ...flags], { cwd: folder, env: { HOME: folder }, stdio: "ignore" });
  const exited = new Promise((resolve) => server.on("close", resolve));
  const kill = (): void => void server.kill("SIGKILL");
  process.on("exit", kill);

  const s3 = { endpoint: `http://127.0.0.1:${ports[0]}`, region: "us-east-1", credentials };
  const client = new AwsClient({ ...credentials, region: s3.region, service: "s3" });
  const inTurn = inTurns(16);
  async function put(key: string, body?: Uint8Array): Promise<void> {
    const url = `${s3.endpoint}/${BUCKET}${key && `/${key.split("/").map(encodeURIComponent).join("/")}`}`;
    const response = await inTurn(() => client.fetch(url, { method: "PUT", body: body as Uint8Array<ArrayBuffer> }));
    const answer = await response.text();
    if (!response.ok) throw new Error(`The S3 server refused ${url}: ${answer}`);
  }
  async function stop(): Promise<void> {
    kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }

  for (let attempt = 1; ; attempt++) {
    try {
      await put("");
      return { s3, put, stop };
    } catch (error) {
      if (attempt < MOST_START_ATTEMPTS && server.exitCode === null) await setTimeout(200);
      else return stop().then(() => Promise.reject(error));
    }
  }
}
