import { type MessagePort, parentPort } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { serveKernels } from "../pool/serve-kernels.js";
import { readLazyBytes } from "./node-files.js";

serveKernels(nodeEndpoint(parentPort as MessagePort), readLazyBytes);
