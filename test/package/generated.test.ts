import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/build/root.js";
import { builtStamp, moduleNames, sourceStamp } from "../../scripts/build/stamp.js";
import { generatedFiles } from "../../scripts/docs/generated-files.js";

test.each(moduleNames())("wasm/%s.wasm was built from today's sources (npm run build:wasm)", (module) => {
  expect(builtStamp(module)).toBe(sourceStamp(module));
});

test.each(moduleNames())("wasm/%s.wasm names no path of the machine that built it", (module) => {
  const bytes = readFileSync(join(root, `wasm/${module}.wasm`), "latin1");
  expect(bytes.match(/\/(home|root|Users|tmp|work)\/[\w./-]*|registry\/src[\w./-]*/g)).toBeNull();
});

test("the schemas and the docs' generated tables are current (npm run build:docs)", () => {
  for (const [path, text] of generatedFiles()) expect(readFileSync(join(root, path), "utf8"), path).toBe(text);
});
