import { messageOf, TabsightError } from "../../errors/tabsight-error.js";

export type Engine = typeof import("./engine.js");

export const loadEngine = (): Promise<Engine> =>
  import("./engine.js").catch((cause) => {
    const message = `Could not load tabsight's code: ${messageOf(cause)}. Check the connection and reload the page.`;
    throw new TabsightError("READ_FAILED", message, { cause });
  });

/** A page needs one rehearsal, and none once it has a real table to work on. */
const rehearsal = new AbortController();
let isRehearsed = false;

/** Loads the code and starts the workers while the user is still choosing a file. A failure is left for that file. */
export function warmUp(workers?: number): void {
  loadEngine()
    .then(async ({ profile, rehearse }) => {
      await profile(new Blob(["a,b\n1,x\n"]), { workers, budget: "quick" });
      if (isRehearsed || workers === 0) return;
      isRehearsed = true;
      await rehearse({ workers, signal: rehearsal.signal });
    })
    .catch(() => {});
}

export const endRehearsal = (): void => rehearsal.abort();
