// `npm run build:docs`: writes the JSON Schemas, and the tables in the docs that follow from the code.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../build/root.js";
import { generatedFiles } from "./generated-files.js";

for (const [path, text] of generatedFiles()) writeFileSync(join(root, path), text);
