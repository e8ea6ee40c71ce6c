import { profile } from "../../../ts/index.js";
import { Random } from "../../scorecard/tables/random.js";
import { after, nextCallCheck, outcomeOf, unlessOneOf } from "../outcome.js";
import { sampleCsv, sampleFile } from "../sample-table.js";
import type { Scenario } from "../scenario.js";

const MOST_MILLISECONDS = 200;

export const cancel: Scenario = {
  name: "cancel",
  title: `A cancel at a random moment is answered within ${MOST_MILLISECONDS} ms, and disturbs no other call`,
  async *run({ quick, folder }) {
    const [path, neighbour] = [await sampleFile(folder, quick ? 10_000 : 500_000), sampleCsv(3000)];
    const nextCall = await nextCallCheck();
    const neighbourAlone = await outcomeOf(profile(neighbour, { workers: 2 }));
    const started = performance.now();
    const whole = await outcomeOf(profile(path, { workers: 2 }));
    const duration = performance.now() - started;

    const random = new Random("cancel");
    for (let turn = 0; turn < (quick ? 6 : 40); turn++) {
      const [delay, workers] = [Math.round(random.between(0, duration)), turn % 4 ? 2 : 0];
      const what = `cancelled after ${delay} of ${Math.round(duration)} ms with ${workers} workers`;
      const due = performance.now() + delay;
      const beside = outcomeOf(profile(neighbour, { workers: 2 }));
      const outcome = await outcomeOf(profile(path, { workers, signal: AbortSignal.timeout(delay) }));
      const late = Math.round(performance.now() - due);
      yield* after(what, unlessOneOf(outcome, ["ABORTED"], whole));
      if (!quick && late > MOST_MILLISECONDS) yield `${what}: answered ${late} ms later`;
      yield* after(`beside one ${what}`, unlessOneOf(await beside, [], neighbourAlone));
      yield* after(what, await nextCall());
    }
  },
};
