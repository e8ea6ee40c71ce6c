// Where a result goes, and in which format.
import { chmodSync, fstatSync, realpathSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { oneOf } from "../errors/option-rules.js";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import type { Flags, GivenFlags } from "./command.js";
import { type Terminal, terminalOf } from "./terminal/terminal.js";

const FORMAT_OF_EXTENSION = new Map([
  [".json", "json"],
  [".md", "markdown"],
  [".html", "html"],
  [".htm", "html"],
]);

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const outputFlags = (formats: readonly string[]): Flags => ({
  format: { value: "FORMAT", short: "f", help: `${formats.join(", ")}; by default from the extension of -o` },
  output: { value: "FILE", short: "o", help: "write here, and not to stdout" },
});

/** Every file that the command line asks to have written. */
export const outputPaths = (given: GivenFlags): string[] =>
  ["output", "audit"].flatMap((flag) => given.text(flag) ?? []).filter((path) => path !== "-");

export interface Output<Format> {
  format: Format;
  terminal: Terminal;
  write(text: string): Promise<void>;
}

/** Checks `--format` and `-o` before any work is done. The first format is the default. */
export function outputOf<Format extends string>(
  given: GivenFlags,
  formats: readonly Format[],
  inputs: string[],
): Output<Format> {
  const path = given.text("output") === "-" ? undefined : given.text("output");
  const byExtension = formats.find((format) => format === FORMAT_OF_EXTENSION.get(extname(path ?? "").toLowerCase()));
  const format = given.text<Format>("format") ?? byExtension ?? formats[0];
  oneOf(formats)(format, "--format");
  if (path === undefined) return { format, terminal: terminalOf(process.stdout), write: print };
  assertWritable(path, inputs);
  return { format, terminal: terminalOf(), write: (text) => writeWhole(path, text) };
}

const statOf = (path: string): Stats | undefined => {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
};

export function assertNotAnInput(path: string, inputs: readonly string[]): void {
  const target = statOf(path);
  const isSame = (input?: Stats): boolean => input?.dev === target?.dev && input?.ino === target?.ino;
  if (target?.isFile() && inputs.some((input) => isSame(statOf(input === "-" ? "/dev/stdin" : input)))) {
    throw new TabsightError(
      "WRITE_FAILED",
      `${path} is an input, and is never overwritten. Give the output another name.`,
    );
  }
}

const writeFailed = (place: string, cause: unknown): TabsightError =>
  new TabsightError("WRITE_FAILED", `Could not write ${place}: ${messageOf(cause).replace(/, \w+ '.*$/, "")}.`, {
    cause,
  });

/** What can be known before the work is done, and before another output is written. */
export function assertWritable(path: string, inputs: readonly string[]): void {
  assertNotAnInput(path, inputs);
  if (!statOf(dirname(path))?.isDirectory()) throw writeFailed(path, `there is no folder ${dirname(path)}`);
  if (path === "" || statOf(path)?.isDirectory()) throw writeFailed(`"${path}"`, "it is not the name of a file");
}

/** A reader that has closed the pipe, as `head` does, is no failure. */
export async function print(content: string | Uint8Array): Promise<void> {
  try {
    // Node's stream for a file ignores a short write, and so would hide a full disk.
    if (fstatSync(1).isFile()) return writeFileSync(1, content);
    await new Promise<void>((resolve, reject) => {
      process.stdout.once("error", reject).write(content, (error) => {
        if (error) return reject(error);
        process.stdout.off("error", reject);
        resolve();
      });
    });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EPIPE") throw writeFailed("to stdout", cause);
  }
}

/** Writes beside the file and renames, so that a failure leaves the old file or none. */
export async function writeWhole(path: string, content: string | Uint8Array | Blob): Promise<void> {
  const data = content instanceof Blob ? content.stream() : content;
  const existing = statOf(path);
  const target = existing?.isFile() ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
  const discard = (): void => void (statOf(temporary) && rmSync(temporary));
  const onSignal = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.once(signal, onSignal);
  try {
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return await writeFile(path, data);
    await writeFile(temporary, data, { flag: "wx", mode: existing?.mode });
    if (existing) chmodSync(temporary, existing.mode);
    renameSync(temporary, target);
  } catch (cause) {
    throw writeFailed(path, cause);
  } finally {
    discard();
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  }
}
