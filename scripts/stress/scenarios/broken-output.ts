import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { commandPath } from "../../build/root.js";
import { after } from "../outcome.js";
import { sampleFile } from "../sample-table.js";
import type { Scenario } from "../scenario.js";

interface Ending {
  status: number | null;
  stderr: string;
}

/** A limit on file size stands in for a full disk: the write stops part way, with an error. */
const FULL_DISK = "ulimit -f 1;";
const STACK_TRACE = /^\s+at .+:\d+:\d+/m;
const EARLIER_REPORT = "last week's report";

/** Runs a shell line, in which `tabsight` is the built command, with no one reading its output. */
async function runUnread(line: string, cwd: string): Promise<Ending> {
  const env = { ...process.env, NODE: process.execPath, CLI: commandPath };
  const shell = spawn("sh", ["-c", `tabsight() { "$NODE" "$CLI" "$@"; }; ${line}`], { cwd, env });
  shell.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(shell.stderr), once(shell, "exit")]);
  return { status, stderr };
}

function unlessRefused({ status, stderr }: Ending): string | undefined {
  if (status !== 2) return `exit status ${status} where 2 was due. ${stderr}`;
  return stderr === "" || STACK_TRACE.test(stderr) ? `no plain message. ${stderr}` : undefined;
}

export const brokenOutput: Scenario = {
  name: "broken-output",
  title: "A full disk is reported and leaves no partial file; a closed pipe ends quietly",
  async *run({ quick, folder }) {
    await sampleFile(folder, 1000);
    for (const format of quick ? ["json"] : ["text", "json", "markdown", "html"]) {
      const command = `tabsight sample-1000.csv --format ${format}`;
      writeFileSync(join(folder, "report"), EARLIER_REPORT);
      const before = readdirSync(folder).join();
      for (const name of ["report", "new"]) {
        yield* after(
          `${format} to a full disk`,
          unlessRefused(await runUnread(`${FULL_DISK} ${command} -o ${name}`, folder)),
        );
      }
      if (readFileSync(join(folder, "report"), "utf8") !== EARLIER_REPORT) yield `${format}: the earlier file was lost`;
      if (readdirSync(folder).join() !== before) yield `${format}: a partial file was left`;

      const redirected = await runUnread(`${FULL_DISK} ${command} > redirected`, folder);
      yield* after(`${format} redirected to a full disk`, unlessRefused(redirected));

      const { status, stderr } = await runUnread(command, folder);
      if (status !== 0 || stderr !== "") yield `${format} to a closed pipe: exit status ${status}. ${stderr}`;
    }
  },
};
