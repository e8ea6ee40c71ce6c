import { messageOf, TabsightError } from "../../errors/tabsight-error.js";

export type Engine = typeof import("./engine.js");

export const loadEngine = (): Promise<Engine> =>
  import("./engine.js").catch((cause) => {
    const message = `Could not load tabsight's code: ${messageOf(cause)}. Check the connection and reload the page.`;
    throw new TabsightError("READ_FAILED", message, { cause });
  });

/** Loads the code and starts the workers while the user is still choosing a file. A failure is left for that file. */
export function warmUp(workers?: number): void {
  loadEngine()
    .then(({ profile }) => profile(new Blob(["a,b\n1,x\n"]), { workers, budget: "quick" }))
    .catch(() => {});
}
