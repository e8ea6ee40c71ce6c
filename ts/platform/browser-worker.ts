import type { Endpoint } from "comlink";
import { serveKernels } from "../pool/serve-kernels.js";
import { readBlob } from "./browser-blobs.js";

serveKernels(self as Endpoint, readBlob);
