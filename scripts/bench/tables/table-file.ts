import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { cacheFolder } from "../../build/root.js";
import { pythonCommand } from "../peers.js";
import { MACROS, queryOf, type Shape } from "./shape.js";

/** DuckDB writes a format that has `copy` options, and python/convert.py the others. */
const FORMATS = {
  csv: { suffix: "csv", copy: "FORMAT csv" },
  quoted: { suffix: "quoted.csv", copy: "FORMAT csv, FORCE_QUOTE *" },
  semicolon: { suffix: "semicolon.csv", copy: "FORMAT csv, DELIMITER ';'" },
  tab: { suffix: "tsv", copy: "FORMAT csv, DELIMITER '\t'" },
  pipe: { suffix: "pipe.csv", copy: "FORMAT csv, DELIMITER '|'" },
  crlf: { suffix: "crlf.csv", copy: "FORMAT csv, NEW_LINE '\\r\\n'" },
  "day-first": {
    suffix: "day-first.csv",
    copy: "FORMAT csv, DATEFORMAT '%d/%m/%Y', TIMESTAMPFORMAT '%d/%m/%Y %H:%M:%S'",
  },
  gzip: { suffix: "csv.gz", copy: "FORMAT csv, COMPRESSION gzip" },
  ndjson: { suffix: "ndjson", copy: "FORMAT json" },
  json: { suffix: "json", copy: "FORMAT json, ARRAY true" },
  parquet: { suffix: "parquet", copy: "FORMAT parquet, COMPRESSION zstd" },
  "utf-16": { suffix: "utf-16.csv" },
  arrow: { suffix: "arrow" },
  xlsx: { suffix: "xlsx" },
} satisfies Record<string, { suffix: string; copy?: string }>;

export type Format = keyof typeof FORMATS;

const folder = join(cacheFolder, "tables");

async function copyTo(path: string, query: string, options: string): Promise<void> {
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  await connection.run(`${MACROS} COPY (${query}) TO '${path.replaceAll("'", "''")}' (${options})`);
  connection.closeSync();
  database.closeSync();
}

/** The path of a generated table, which is written on first use. A change to its recipe gives it a new name. */
export async function tableFile(shape: Shape, format: Format = "csv"): Promise<string> {
  const query = queryOf(shape);
  const recipe = createHash("sha256").update(MACROS).update(query).digest("hex").slice(0, 6);
  const writer = FORMATS[format];
  const path = join(folder, `${shape.name}-${shape.rows}x${shape.columns.length}-${recipe}.${writer.suffix}`);
  if (existsSync(path)) return path;

  console.error(`Generating ${path}`);
  mkdirSync(folder, { recursive: true });
  const draft = join(folder, `draft-${process.pid}-${basename(path)}`);
  if ("copy" in writer) await copyTo(draft, query, writer.copy);
  else {
    const [python, script] = pythonCommand("convert.py");
    execFileSync(python, [script, format, await tableFile(shape, "parquet"), draft], { stdio: "inherit" });
  }
  renameSync(draft, path);
  return path;
}
