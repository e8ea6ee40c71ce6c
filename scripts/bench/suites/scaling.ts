import { sizeOf } from "../bench.js";
import { tabsight } from "../contender.js";
import { faster, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { floats } from "../tables/shapes.js";
import { tableFile } from "../tables/table-file.js";

export const scaling: Suite = {
  name: "scaling",
  title: "Workers, rows and memory",
  async *run(bench) {
    const path = await tableFile(orders(bench.rows(1e6)));
    const one = await bench.time(tabsight, { path, options: { workers: 1 } });
    const two = await bench.time(tabsight, { path, options: { workers: 2 } });
    yield faster("Two workers against one", two, { ...one, label: "one worker" }, 1.8);

    const options = { budget: "standard" } as const;
    const long = await bench.time(tabsight, { path, options });
    const short = await bench.time(tabsight, { path: await tableFile(orders(bench.rows(100_000))), options });
    const label = "100,000 rows";
    yield within("Ten times the rows: time", long, { ...short, label }, 12);
    yield within("Ten times the rows: memory", long.growth, { ...short.growth, label }, 10);
    yield within("Growth of peak memory, mixed CSV", long.growth, sizeOf(path), 2);

    const wide = await tableFile(floats(bench.rows(200_000), 200), "arrow");
    const inMemory = await bench.time(tabsight, { path: wide, batchRows: Number.MAX_SAFE_INTEGER }, 0);
    yield within("Growth of peak memory, wide Arrow table in memory", inMemory.growth, sizeOf(wide), 0.5);
  },
};
