import { expect, test } from "vitest";
import { profile } from "../../ts/index.js";
import { useSite } from "../browser/site.js";
import { folderOf, open } from "./folders.js";

const site = useSite();

test("a folder picked in Chromium gives Node's report, and its shape is kept in IndexedDB until it is cleared", async () => {
  const folder = await folderOf({ "k=1/a.parquet": { n: [1, 2] }, "k=2/b.csv": "n,m\n3.5,x\n", _SUCCESS: "" });
  const page = await site.open("/library.html");
  await page.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<input id="folder" type="file" webkitdirectory>'),
  );
  await page.locator("#folder").setInputFiles(folder);
  const { footersRead, report } = await page.evaluate(async () => {
    const { openDataset, clearShapeCache, profile } = window.tabsight;
    const { files } = document.querySelector("#folder");
    const opens = [await openDataset(files), await openDataset(files)];
    await clearShapeCache();
    opens.push(await openDataset(files));
    return {
      footersRead: opens.map((dataset) => dataset.footersRead),
      report: JSON.stringify(await profile(opens[1])),
    };
  });
  expect(footersRead).toEqual([2, 0, 2]);
  expect(report).toBe(JSON.stringify(await profile(await open(folder))));
});
