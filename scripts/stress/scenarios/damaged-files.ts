import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { profile } from "../../../ts/index.js";
import { Random } from "../../scorecard/tables/random.js";
import { hasRealTables, realPath, realTableNames } from "../../scorecard/tables/real-tables.js";
import { after, nextCallCheck, outcomeOf } from "../outcome.js";
import { sampleCsv } from "../sample-table.js";
import { type Scenario, STEP_FILE } from "../scenario.js";

/** It declares a column of 2 GiB, and has a test of its own. */
const HUGE_INSIDE = "large_string_map";
const QUICK_FILES = 12;
const SMALL_BYTES = 100_000;

/** A small file that takes longer has been believed about a size that it only declares. */
const MOST_SECONDS = 2;

type Damage = (bytes: Uint8Array, random: Random) => Uint8Array;

const flipBytes =
  (count: number): Damage =>
  (bytes, random) => {
    const copy = Uint8Array.from(bytes);
    for (let turn = 0; turn < count; turn++) copy[random.below(copy.length)] ^= 1 + random.below(255);
    return copy;
  };

const DAMAGES: Record<string, Damage> = {
  "cut short": (bytes, random) => bytes.subarray(0, random.below(bytes.length)),
  "with 1 byte flipped": flipBytes(1),
  "with 8 bytes flipped": flipBytes(8),
};

function realFiles(quick: boolean): string[] {
  if (!hasRealTables) return [];
  const formats = readdirSync(realPath("formats"), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(parquet|stream|arrow_file|csv)$/.test(name) && !name.includes(HUGE_INSIDE))
    .map((name) => `formats/${name}`);
  const names = [...realTableNames(), ...formats.sort()];
  if (!quick) return names;
  const small = names.filter((name) => statSync(realPath(name)).size < SMALL_BYTES);
  return new Random("files").shuffled(small).slice(0, QUICK_FILES);
}

export const damagedFiles: Scenario = {
  name: "damaged-files",
  title: "A file cut short or with bytes flipped gives a valid report or a typed error",
  async *run({ quick, folder }) {
    const nextCall = await nextCallCheck();
    const csv = Buffer.from(await sampleCsv(300).text());
    const files: [string, () => Uint8Array][] = [
      ["a generated CSV", () => csv],
      ["a generated CSV, gzipped", () => gzipSync(csv)],
      ...realFiles(quick).map((name): [string, () => Uint8Array] => [name, () => readFileSync(realPath(name))]),
    ];
    for (const [name, read] of files) {
      const bytes = read();
      for (const [how, damage] of Object.entries(DAMAGES)) {
        for (const seed of quick || bytes.length > SMALL_BYTES ? [1] : [1, 2, 3]) {
          const what = `${name} ${how}, seed ${seed}`;
          writeFileSync(join(folder, STEP_FILE), what);
          const before = process.cpuUsage();
          yield* after(what, (await outcomeOf(profile(damage(bytes, new Random(what))))).fault);
          const { user, system } = process.cpuUsage(before);
          const seconds = Math.round((user + system) / 1e6);
          if (!quick && bytes.length <= SMALL_BYTES && seconds > MOST_SECONDS)
            yield `${what}: ${seconds} s of processor time`;
        }
      }
    }
    yield* after("after the damaged files", await nextCall());
  },
};
