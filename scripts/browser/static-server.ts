import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

export interface Site {
  /** The folder whose files are served. */
  folder: string;
  /** Served ahead of the folder's files, by path. */
  pages?: Record<string, string>;
  headers?: Record<string, string>;
  port?: number;
}

export interface StaticServer {
  origin: string;
  close(): void;
}

/** Serves files on loopback, as any static host would. */
export async function serveStatic({ folder, pages = {}, headers, port = 0 }: Site): Promise<StaticServer> {
  const server = createServer(async (request, response) => {
    // Parsing resolves every `..`, so the path stays inside the folder.
    const path = new URL(`http://host${request.url}`).pathname.replace(/\/$/, "/index.html");
    const body = pages[path] ?? (await readFile(join(folder, path)).catch(() => undefined));
    const type = MEDIA_TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type, ...headers }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
