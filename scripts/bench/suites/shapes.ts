import { race } from "../bench.js";
import { onceover, tabsight } from "../contender.js";
import { type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { AWKWARD_SHAPES } from "../tables/shapes.js";
import { tableFile } from "../tables/table-file.js";

export const awkwardShapes: Suite = {
  name: "shapes",
  title: "Awkward shapes",
  async *run(bench) {
    const rows = bench.rows(500_000);
    for (const [title, shape] of AWKWARD_SHAPES) {
      const path = await tableFile(shape(rows));
      yield race(title, await bench.time(tabsight, { path }), await bench.time(onceover, { path, budget: "standard" }));
    }
    const path = await tableFile(orders(rows), "arrow");
    const whole = await bench.time(tabsight, { path, batchRows: rows });
    const cut = await bench.time(tabsight, { path, batchRows: 100 });
    yield within("Arrow in chunks of 100 rows", cut, { ...whole, label: "large chunks" });
  },
};
