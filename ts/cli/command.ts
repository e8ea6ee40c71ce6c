// A command is a table of flags and a function. Parsing and help both follow from the table.
import { parseArgs } from "node:util";
import { invalidOption } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { unknownName } from "../errors/unknown-name.js";

export interface Flag {
  help: string;
  /** How help shows its value, such as `FILE`. A flag without one is a switch. */
  value?: string;
  short?: string;
  /** The library's option, such as `read.encoding`, so that an error which names it can name the flag. */
  option?: string;
}

export type Flags = Record<string, Flag>;

export interface Command {
  usage: string;
  summary: string;
  flags: Flags;
  /** Resolves to the exit code, which is 0 if it gives none. */
  run(operands: string[], given: GivenFlags): Promise<number | undefined>;
}

export const usageError = (message: string): TabsightError => new TabsightError("INVALID_OPTION", message);

/** The flags of one command line. Every getter gives undefined for a flag that is absent. */
export class GivenFlags {
  readonly #values: Map<string, string[]>;

  constructor(values: Map<string, string[]>) {
    this.#values = values;
  }

  has(name: string): true | undefined {
    return this.#values.has(name) || undefined;
  }

  /** True for `--name` and false for `--no-name`, or for another flag that is its opposite. */
  toggle(name: string, opposite = `no-${name}`): boolean | undefined {
    if (this.has(name) && this.has(opposite)) throw usageError(`--${name} and --${opposite} contradict each other.`);
    return this.has(name) ?? (this.has(opposite) && false);
  }

  /** The last value. The library checks it against the type that the caller expects. */
  text<Text extends string = string>(name: string): Text | undefined {
    return this.#values.get(name)?.at(-1) as Text | undefined;
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (text.trim() === "" || Number.isNaN(Number(text))) throw invalidOption(`--${name}`, "a number", text);
    return Number(text);
  }

  /** Every value of a repeated flag. */
  list(name: string): string[] | undefined {
    return this.#values.get(name);
  }

  /** A repeated `COLUMN=VALUE`. The value follows the last `=`, since a name may hold one. */
  pairs<Text extends string = string>(name: string): Record<string, Text> | undefined {
    const pair = (text: string): [string, Text] => {
      const at = text.lastIndexOf("=");
      if (at < 0) throw invalidOption(`--${name}`, "COLUMN=VALUE", text);
      return [text.slice(0, at), text.slice(at + 1) as Text];
    };
    const texts = this.list(name);
    return texts && Object.fromEntries(texts.map(pair));
  }
}

export function parseCommandLine(args: string[], flags: Flags): { operands: string[]; given: GivenFlags } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value, short }]) => [
      name,
      { type: value ? "string" : "boolean", ...(short && { short }) } as const,
    ]),
  );
  // Not strict, which would refuse `--missing -999`.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, allowPositionals: true, tokens: true });
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(flags, name)) {
      throw unknownName(
        "UNKNOWN_OPTION",
        "flag",
        rawName,
        Object.keys(flags).map((known) => `--${known}`),
      );
    }
    const expected = flags[name].value;
    const isAnotherFlag = !token.inlineValue && value?.startsWith("--") && Object.hasOwn(flags, value.slice(2));
    if (expected && (value === undefined || isAnotherFlag))
      throw usageError(`${rawName} needs a value: ${rawName} ${expected}.`);
    if (!expected && value !== undefined) throw usageError(`${rawName} takes no value.`);
    values.set(name, [...(values.get(name) ?? []), value ?? ""]);
  }
  if (positionals.includes("")) throw usageError("A file's name is empty. Is a shell variable not set?");
  return { operands: positionals, given: new GivenFlags(values) };
}

export function helpText({ usage, summary, flags }: Command): string {
  const rows = Object.entries(flags).map(([name, { short, value, help }]) => [
    [short && `-${short},`, `--${name}`, value].filter(Boolean).join(" "),
    help,
  ]);
  const width = Math.max(...rows.map(([flag]) => flag.length));
  return `${summary}\n\nUsage: ${usage}\n\n${rows.map(([flag, help]) => `  ${flag.padEnd(width)}  ${help}\n`).join("")}`;
}

/** The library's messages name options. Here the way out is a flag. */
export function namingFlags(message: string, flags: Flags): string {
  const flagOf = (option: string): string | undefined =>
    Object.keys(flags).find((name) => [option, `read.${option}`].includes(flags[name].option ?? ""));
  return message.replace(/`(--[\w-]+|[\w.]+)`/g, (quoted, option: string) => {
    if (option.startsWith("--")) return option;
    if (flagOf(option)) return `--${flagOf(option)}`;
    // Such as `read.types.age`, which ends in a column's name.
    const [, whole = "", column] = /(.*)\.(.*)/.exec(option) ?? [];
    return whole && flagOf(whole) ? `--${flagOf(whole)} for ${column}` : quoted;
  });
}
