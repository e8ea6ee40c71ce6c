#!/usr/bin/env node
// Starts the command. On a small file, compiling takes longer than the work, so each chunk's bytecode is kept beside it.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const requireOutside = createRequire(import.meta.url);
const chunks = new Map<string, { exports: object }>();

/** Made by scripts/build/bundle-node.ts. */
const MAIN_CHUNK = "./cli-main.cjs";

const scriptOf = (source: Buffer, filename: string, cachedData?: Buffer): Script =>
  new Script(`(exports, require, module, __filename) => {${source}\n}`, { filename, cachedData });

/** The file starts with the source that it was made from, since V8 checks only its own version and a length. */
function keptScript(source: Buffer, path: string): Script | undefined {
  try {
    const kept = readFileSync(`${path}.bytecode`);
    if (!source.equals(kept.subarray(0, source.length))) return undefined;
    const script = scriptOf(source, path, kept.subarray(source.length));
    // Another Node made it. V8 would answer a second compilation with this one, so the next run replaces the file.
    if (script.cachedDataRejected) rmSync(`${path}.bytecode`);
    return script;
  } catch {
    return undefined;
  }
}

/** Compiles every function, and not just those that this run calls. A folder that cannot be written keeps nothing. */
function freshScript(source: Buffer, path: string): Script {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, source, { flag: "wx" });
  } catch {
    return scriptOf(source, path);
  }
  setFlagsFromString("--no-lazy");
  const script = scriptOf(source, path);
  setFlagsFromString("--lazy");
  try {
    writeFileSync(temporary, script.createCachedData(), { flag: "a", flush: true });
    renameSync(temporary, `${path}.bytecode`);
  } catch {
    rmSync(temporary, { force: true });
  }
  return script;
}

function requireChunk(name: string): object {
  if (!name.startsWith("./")) return requireOutside(name);
  const known = chunks.get(name);
  if (known) return known.exports;
  const module = { exports: {} };
  chunks.set(name, module);
  const path = fileURLToPath(new URL(name, import.meta.url));
  const source = readFileSync(path);
  (keptScript(source, path) ?? freshScript(source, path)).runInThisContext()(
    module.exports,
    requireChunk,
    module,
    path,
  );
  return module.exports;
}

requireChunk(MAIN_CHUNK);
