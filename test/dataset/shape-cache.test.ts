import { readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MOST_CACHE_BYTES } from "../../ts/dataset/dataset-platform.js";
import { clearShapeCache } from "../../ts/dataset/open-dataset.js";
import { scratchFolder } from "../support/scratch.js";
import { folderOf, open } from "./folders.js";

async function cached(files = { "a.parquet": { n: [1] }, "b.parquet": { n: [2, 3] }, "c.csv": "n,m\n4,x\n" }) {
  const [folder, cacheDir] = [await folderOf(files), scratchFolder()];
  const reopen = (options) => open(folder, { cache: true, cacheDir, ...options });
  const first = await reopen();
  return { folder, cacheDir, reopen, first, entry: join(cacheDir, readdirSync(cacheDir)[0]) };
}

const described = ({ rowCount, columns, shape, problems }) => ({ rowCount, columns, shape, problems });

test("a second open gives the same dataset, with no footer read", async () => {
  const { first, reopen } = await cached();
  const second = await reopen();
  expect([first.footersRead, second.footersRead, described(second)]).toEqual([3, 0, described(first)]);
  expect(first.shape.files.map(({ schema }) => schema)).toEqual([0, 0, 1]);
});

test("a warm open looks at no file's content", async () => {
  const { folder, reopen } = await cached({ "a.csv": "n\n1\n2\n" });
  const path = join(folder, "a.csv");
  utimesSync(path, 1000, 1000);
  await reopen();
  writeFileSync(path, "\0".repeat(6));
  utimesSync(path, 1000, 1000);
  expect((await reopen()).rowCount).toBe(2);
});

test("a new or changed file costs one footer, a removed one none, and each changes the fingerprint", async () => {
  const { folder, reopen, first } = await cached();
  const opens = [first];
  for (const change of [
    () => folderOf({ "0.parquet": { n: [0] } }, folder),
    () => utimesSync(join(folder, "a.parquet"), 1000, 1000),
    () => utimesSync(join(folder, "a.parquet"), 1000, 1000.0001),
    () => rmSync(join(folder, "b.parquet")),
  ]) {
    await change();
    opens.push(await reopen());
  }
  expect(opens.map(({ footersRead, rowCount }) => `${footersRead} ${rowCount}`)).toEqual([
    "3 4",
    "1 5",
    "1 5",
    "1 5",
    "0 3",
  ]);
  expect(new Set(opens.map(({ shape }) => shape.fingerprint)).size).toBe(5);
});

test.each([
  ["corrupt", (text) => text.replace('"rowCount":2', '"rowCount":7')],
  ["cut off", (text) => text.slice(0, -5)],
  ["empty", () => ""],
  ["from another version", (text) => text.replace(/shape \d+/, "shape 0")],
])("an entry that is %s is a miss, and is then replaced", async (_, damage) => {
  const { entry, reopen } = await cached();
  writeFileSync(entry, damage(readFileSync(entry, "utf8")));
  expect([await reopen(), await reopen()]).toMatchObject([{ footersRead: 3, rowCount: 4 }, { footersRead: 0 }]);
});

test("options that change how a file reads have an entry of their own", async () => {
  const { reopen } = await cached({ "a.csv": "n\n1\n" });
  expect([(await reopen({ read: { header: false } })).rowCount, (await reopen()).rowCount]).toEqual([2, 1]);
});

test("a cache that cannot be written fails no open, and one that is off is not read", async () => {
  const { entry, reopen } = await cached();
  expect((await reopen({ cacheDir: join(entry, "under-a-file") })).rowCount).toBe(4);
  expect((await reopen({ cache: false })).footersRead).toBe(3);
});

test("the least recently used entries go first, and clearing leaves other files alone", async () => {
  const { cacheDir, entry, reopen } = await cached();
  const [old, recent] = ["a", "b"].map((letter) => join(cacheDir, `${letter.repeat(32)}.shape`));
  for (const [path, usedAt] of [
    [old, 2000],
    [recent, 3000],
    [join(cacheDir, "notes.txt"), 1],
  ]) {
    writeFileSync(path, "");
    truncateSync(path, MOST_CACHE_BYTES / 2);
    utimesSync(path, usedAt, usedAt);
  }
  utimesSync(entry, 1000, 1000);
  await reopen();
  await reopen({ read: { header: false } });
  const kept = readdirSync(cacheDir).map((name) => join(cacheDir, name));
  expect([entry, recent, old].map((path) => kept.includes(path))).toEqual([true, true, false]);
  await clearShapeCache({ cacheDir });
  expect(readdirSync(cacheDir)).toEqual(["notes.txt"]);
});
