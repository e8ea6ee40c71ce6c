import { extname, resolve } from "node:path";
import type { Audit } from "../clean/audit/audit.js";
import { auditToMarkdown } from "../clean/audit/audit-to-markdown.js";
import { clean } from "../clean/clean.js";
import { countOf } from "../detect/wording.js";
import { oneOf } from "../errors/option-rules.js";
import { byteWeight } from "../pool/blocks.js";
import { visibleText } from "../report/visible-text.js";
import { runCall } from "../table/call.js";
import { SOURCE_RULES } from "../table/source-options.js";
import { dataOf, type Table } from "../table/table.js";
import { writeCsv } from "../write/write-csv.js";
import { auditText } from "./clean-audit-text.js";
import { CLEAN_FLAGS, cleanOptions } from "./clean-flags.js";
import { type Command, type GivenFlags, usageError } from "./command.js";
import { jsonText } from "./json-file.js";
import { DATASET_FLAGS, filesOrStdin, sourcesOf } from "./operands.js";
import { assertWritable, print, writeWhole } from "./output.js";
import { terminalOf } from "./terminal/terminal.js";

const AUDIT_FORMATS = ["text", "json", "markdown"] as const;
const TABLE_FORMATS = ["csv", "parquet", "arrow", "xlsx"] as const;

type AuditFormat = (typeof AUDIT_FORMATS)[number];
type TableFormat = (typeof TABLE_FORMATS)[number];

const STDOUT = "-";
const ALIASES = new Map([
  ["md", "markdown"],
  ["feather", "arrow"],
  ["ipc", "arrow"],
]);

function formatOf<Format extends string>(path: string, formats: readonly Format[]): Format | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return formats.find((format) => format === (ALIASES.get(extension) ?? extension));
}

/** With no -o the table goes to stdout, unless the audit is asked for there. */
function tableOutput(given: GivenFlags, inputs: string[]): { path: string; format: TableFormat } | undefined {
  const isAuditOnStdout = given.has("audit") ? given.text("audit") === STDOUT : given.has("format");
  const path = given.text("output") ?? (isAuditOnStdout ? undefined : STDOUT);
  if (path === undefined) return undefined;
  const format = given.text<TableFormat>("to") ?? (extname(path) === "" ? "csv" : formatOf(path, TABLE_FORMATS));
  if (!format) throw usageError(`End the name after -o in .csv, .parquet, .arrow or .xlsx, or give --to: ${path}`);
  oneOf(TABLE_FORMATS)(format, "--to");
  if (path !== STDOUT) assertWritable(path, inputs);
  if (given.has("dry-run")) return undefined;
  if (path === STDOUT && format !== "csv" && process.stdout.isTTY) {
    throw usageError(`A terminal cannot show ${format}. Name a file with -o, or redirect the output.`);
  }
  return { path, format };
}

function auditOutput(given: GivenFlags, inputs: string[]): { path?: string; format: AuditFormat } {
  const [path, tablePath] = [given.text("audit"), given.text("output")];
  const format = given.text<AuditFormat>("format") ?? formatOf(path ?? "", AUDIT_FORMATS) ?? "text";
  oneOf(AUDIT_FORMATS)(format, "--format");
  if (path === undefined || path === STDOUT) return { format };
  assertWritable(path, inputs);
  if (tablePath && resolve(path) === resolve(tablePath)) throw usageError("Give --audit and -o different files.");
  return { path: given.has("dry-run") ? undefined : path, format };
}

async function csvOf(table: Table, given: GivenFlags): Promise<Blob> {
  const escapeFormulas = !given.has("no-escape-formulas");
  const { columns } = dataOf(table);
  const { blob, escapedCells } = await runCall({ workers: given.number("workers") }, SOURCE_RULES, ({ runner }) => {
    runner.expect(byteWeight(columns.map(({ typed }) => typed.chunks)));
    return writeCsv(columns, runner, { escapeFormulas });
  });
  if (escapedCells > 0) {
    const cells = countOf(escapedCells, "cell");
    process.stderr.write(
      `Escaped ${cells} that a spreadsheet would run. --no-escape-formulas writes them as they are.\n`,
    );
  }
  return blob;
}

async function writeTable(table: Table, path: string, format: TableFormat, given: GivenFlags): Promise<void> {
  const writers = {
    csv: () => csvOf(table, given),
    parquet: () => table.toParquet(),
    arrow: () => table.toArrowFile(),
    xlsx: () => table.toXlsx(),
  };
  const blob = await writers[format]();
  if (path !== STDOUT) return writeWhole(path, blob);
  if (!process.stdout.isTTY) return print(new Uint8Array(await blob.arrayBuffer()));
  // A terminal would obey an escape code in a cell.
  for await (const text of blob.stream().pipeThrough(new TextDecoderStream())) {
    await print(text.split("\n").map(visibleText).join("\n"));
  }
}

function render(audit: Audit, format: AuditFormat, stream?: NodeJS.WriteStream): string {
  if (format === "text") return auditText(audit, terminalOf(stream));
  return format === "json" ? jsonText(audit) : auditToMarkdown(audit);
}

export const command: Command = {
  usage: "tabsight clean FILE [-o OUT] [flags]",
  summary: "Clean a table, and account for every change.",
  flags: {
    output: { value: "FILE", short: "o", help: "write the table here, and not to stdout" },
    to: { value: "FORMAT", help: `the table's: ${TABLE_FORMATS.join(", ")}; by default from the extension of -o` },
    format: { value: "FORMAT", short: "f", help: `the audit's: ${AUDIT_FORMATS.join(", ")}` },
    audit: { value: "FILE", help: "write the audit here" },
    "dry-run": { help: "print the audit, and write nothing" },
    "no-escape-formulas": { option: "escapeFormulas", help: "in CSV, leave text that a spreadsheet would run" },
    ...CLEAN_FLAGS,
    ...DATASET_FLAGS,
  },
  async run(operands, given) {
    const files = filesOrStdin(operands);
    if (files.length > 1 && !given.has("concat")) {
      throw usageError("Name one file, and give the cleaned one after -o. --concat reads several as one table.");
    }
    const [tableTo, auditTo] = [tableOutput(given, files), auditOutput(given, files)];
    const options = cleanOptions(given);
    const [source] = await sourcesOf(files, given);
    const { table, audit } = await clean(source, options);
    if (tableTo) await writeTable(table, tableTo.path, tableTo.format, given);
    if (auditTo.path) await writeWhole(auditTo.path, render(audit, auditTo.format));
    else if (tableTo?.path === STDOUT) process.stderr.write(render(audit, auditTo.format, process.stderr));
    else await print(render(audit, auditTo.format, process.stdout));
  },
};
