import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { profile } from "../../../ts/index.js";
import { after, nextCallCheck, outcomeOf, unlessOneOf } from "../outcome.js";
import { sampleCsv } from "../sample-table.js";
import type { Scenario } from "../scenario.js";

export const droppedConnection: Scenario = {
  name: "dropped-connection",
  title: "A download that breaks off is an error, never a report on part of the table",
  async *run() {
    const csv = Buffer.from(await sampleCsv(2000).text());
    const bodies: Record<string, { body: Buffer; headers?: Record<string, string | number> }> = {
      sized: { body: csv, headers: { "content-length": csv.length } },
      chunked: { body: csv },
      encoded: { body: gzipSync(csv), headers: { "content-encoding": "gzip" } },
    };
    const server = createServer(({ url = "" }, response) => {
      const [, name, share] = url.split("/");
      const { body, headers } = bodies[name];
      // At the end of a line, where what has arrived looks like a whole table.
      const cut = body.indexOf("\n", Math.floor(body.length * Number(share))) + 1;
      response.writeHead(200, headers).write(body.subarray(0, cut), () => response.destroy());
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const nextCall = await nextCallCheck();

    for (const path of Object.keys(bodies).flatMap((name) => [0, 0.5, 0.95].map((share) => `${name}/${share}`))) {
      const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`);
      const sources = { URL: async () => url, Response: () => fetch(url), stream: async () => (await fetch(url)).body };
      for (const [kind, open] of Object.entries(sources)) {
        const outcome = await outcomeOf(profile((await open()) as URL | Response | ReadableStream));
        yield* after(`${path} as a ${kind}`, unlessOneOf(outcome, ["READ_FAILED"]));
      }
    }
    server.close();
    yield* after("after the downloads", await nextCall());
  },
};
