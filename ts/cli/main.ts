import { asTabsightError } from "../errors/tabsight-error.js";
import { visibleText } from "../report/visible-text.js";
import { type Flags, helpText, namingFlags, parseCommandLine } from "./command.js";
import { compileCore } from "./compile-core.js";
import { readJsonFile } from "./json-file.js";
import { print } from "./output.js";
import { command as profileCommand } from "./profile-command.js";
import { assertNoSubcommandMeant, SUBCOMMANDS, type Subcommand } from "./subcommands.js";
import { eraseProgressBar } from "./terminal/progress-bar.js";

const BAD_INPUT = 2;

const COMMON_FLAGS: Flags = { help: { short: "h", help: "show this" }, version: { help: "print the version" } };

const subcommandHelp = (): string =>
  `\nOther commands, each with its own --help:\n${Array.from(SUBCOMMANDS, ([name, { summary }]) => `  tabsight ${name.padEnd(8)} ${summary}\n`).join("")}`;

async function run(subcommand: Subcommand | undefined, args: string[]): Promise<number> {
  const command = subcommand ? (await subcommand.load()).command : profileCommand;
  const flags = { ...command.flags, ...COMMON_FLAGS };
  try {
    const { operands, given } = parseCommandLine(args, flags);
    if (given.has("version")) {
      const { version } = readJsonFile(new URL("../../package.json", import.meta.url)) as { version: string };
      await print(`${version}\n`);
    } else if (given.has("help") || (args.length === 0 && process.stdin.isTTY)) {
      await print(helpText({ ...command, flags }) + (command === profileCommand ? subcommandHelp() : ""));
    } else {
      if (!subcommand) assertNoSubcommandMeant(operands);
      compileCore();
      return (await command.run(operands, given)) ?? 0;
    }
    return 0;
  } catch (error) {
    eraseProgressBar();
    process.stderr.write(`tabsight: ${visibleText(namingFlags(asTabsightError(error).message, flags))}\n`);
    return BAD_INPUT;
  }
}

const args = process.argv.slice(2);
const subcommand = SUBCOMMANDS.get(args[0]);
// Not awaited at the top level: the chunks that load later import this one, and would wait for it for ever.
void run(subcommand, subcommand ? args.slice(1) : args).then((code) => {
  process.exitCode = code;
});
