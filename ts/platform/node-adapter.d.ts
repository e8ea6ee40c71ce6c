// Comlink ships this adapter's types under a name that NodeNext resolution does not find.
declare module "comlink/dist/esm/node-adapter.mjs" {
  export default function nodeEndpoint(
    port: import("node:worker_threads").Worker | import("node:worker_threads").MessagePort,
  ): import("comlink").Endpoint;
}
