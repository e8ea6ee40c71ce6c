import { availableDetectors } from "../detect/plan-passes.js";
import { wholeNumberIn } from "../errors/option-rules.js";
import type { ManyReport } from "../many/many-report.js";
import { type ManyOptions, profileMany } from "../many/profile-many.js";
import { profile } from "../profile/profile.js";
import type { Report } from "../report/report.js";
import { toDigest } from "../report/to-digest.js";
import { toMarkdown } from "../report/to-markdown.js";
import type { Source } from "../table/load-table.js";
import { toHtml } from "../view/to-html.js";
import { type Command, type GivenFlags, usageError } from "./command.js";
import { jsonText, readJsonFlag } from "./json-file.js";
import { filesOrStdin, sourcesOf } from "./operands.js";
import { type Output, outputFlags, outputOf, print } from "./output.js";
import { PROFILE_FLAGS, profileOptions } from "./profile-flags.js";
import { reportText } from "./terminal/report-text.js";
import type { Terminal } from "./terminal/terminal.js";

const FORMATS = ["text", "json", "markdown", "digest", "html"] as const;

type Format = (typeof FORMATS)[number];

/** What fits on a screen above the columns. */
const FINDINGS_SHOWN = 15;
const DIGEST_LENGTH = 4000;

/** How to write one report, or several. */
interface Renderers<Result> {
  text(result: Result, terminal: Terminal, mostFindings: number): string;
  markdown(result: Result): string;
  digest(result: Result, maxCharacters: number): string;
}

async function render<Result extends Report | ManyReport>(
  result: Result,
  renderers: Renderers<Result>,
  output: Output<Format>,
  given: GivenFlags,
): Promise<string> {
  switch (output.format) {
    case "text":
      return renderers.text(result, output.terminal, given.has("all") ? Infinity : FINDINGS_SHOWN);
    case "json":
      return jsonText(result);
    case "markdown":
      return renderers.markdown(result);
    case "digest":
      // The line break counts too.
      return `${renderers.digest(result, (given.number("digest-length") ?? DIGEST_LENGTH) - 1)}\n`;
    case "html":
      return toHtml(result);
  }
}

async function profileOne(source: Source, output: Output<Format>, given: GivenFlags): Promise<string> {
  const report = await profile(source, profileOptions(given));
  return render(report, { text: reportText, markdown: toMarkdown, digest: toDigest }, output, given);
}

async function profileSeveral(
  files: string[],
  sources: Source[],
  output: Output<Format>,
  given: GivenFlags,
): Promise<string> {
  const { MANY_RENDERERS, tableNames } = await import("./many-tables.js");
  const named = Object.fromEntries(tableNames(files).map((name, at) => [name, sources[at]]));
  const options = { ...profileOptions(given), perTable: readJsonFlag(given, "per-table") } as ManyOptions;
  return render(await profileMany(named, options), MANY_RENDERERS, output, given);
}

export const command: Command = {
  usage: "tabsight FILE… [flags]",
  summary: "A table's first look: exact column statistics, ranked findings and what was examined.",
  flags: {
    ...outputFlags(FORMATS),
    all: { help: `show every finding as text, and not the first ${FINDINGS_SHOWN}` },
    "digest-length": { value: "N", help: `the digest's most characters; ${DIGEST_LENGTH} by default` },
    "list-detectors": { help: "print the detectors' ids" },
    "per-table": {
      value: "FILE",
      option: "perTable",
      help: "with several files: JSON of read, target and hints by table",
    },
    ...PROFILE_FLAGS,
  },
  async run(operands, given) {
    if (given.has("list-detectors")) return void (await print(`${availableDetectors().join("\n")}\n`));
    if (given.has("digest-length")) wholeNumberIn(1)(given.number("digest-length"), "--digest-length");
    const files = filesOrStdin(operands);
    if (given.has("per-table") && (files.length === 1 || given.has("concat"))) {
      throw usageError("--per-table is for several tables. Give one table its options as flags.");
    }
    const output = outputOf(given, FORMATS, files);
    const sources = await sourcesOf(files, given);
    const text =
      sources.length > 1 ? profileSeveral(files, sources, output, given) : profileOne(sources[0], output, given);
    await output.write(await text);
  },
};
