import { serveKernels } from "../pool/serve-kernels.js";
import { readBlob } from "./browser-blobs.js";

serveKernels(self, readBlob);
