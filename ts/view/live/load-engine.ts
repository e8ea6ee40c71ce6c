import { messageOf, TabsightError } from "../../errors/tabsight-error.js";

export type Engine = typeof import("./engine.js");

export const loadEngine = (): Promise<Engine> =>
  import("./engine.js").catch((cause) => {
    const message = `Could not load tabsight's code: ${messageOf(cause)}. Check the connection and reload the page.`;
    throw new TabsightError("READ_FAILED", message, { cause });
  });
