import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../../scripts/build/root.js";
import { startServer } from "../consumers/install.js";

export const environment = join(cacheFolder, "notebooks");
export const program = (name) => join(environment, "bin", name);

const FLAGS = [
  "--no-browser",
  "--ip=127.0.0.1",
  "--port=0",
  "--allow-root",
  "--expose-app-in-browser",
  "--LabApp.extension_manager=readonly",
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
];

/** Opens a notebook of these cells in JupyterLab. `runCell` runs one, and gives its output area. */
export async function openNotebook(openPage, folder, kernel, cells) {
  const notebook = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: kernel, display_name: kernel } },
    cells: cells.map((source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null })),
  };
  writeFileSync(join(folder, `${kernel}.ipynb`), JSON.stringify(notebook));
  const token = randomUUID();
  const origin = await startServer(folder, program("jupyter-lab"), FLAGS, {
    JUPYTER_TOKEN: token,
    JUPYTER_CONFIG_DIR: join(folder, "config", kernel),
    JUPYTER_DATA_DIR: join(folder, "data"),
    IPYTHONDIR: join(folder, "ipython"),
  });
  const page = await openPage(`${origin}/lab/tree/${kernel}.ipynb?token=${token}`, {
    viewport: { width: 1400, height: 2400 },
  });
  page.setDefaultTimeout(200_000);
  await page.waitForFunction(
    () => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle",
  );
  async function runCell(position) {
    await page.evaluate((position) => {
      window.jupyterapp.shell.currentWidget.content.activeCellIndex = position;
      return window.jupyterapp.commands.execute("notebook:run-cell").then(() => {});
    }, position);
    return page.locator(".jp-CodeCell").nth(position).locator(".jp-OutputArea");
  }
  return { page, origin, runCell };
}
