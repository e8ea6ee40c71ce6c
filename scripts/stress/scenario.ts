export interface Setting {
  /** Small enough for a test, and with no check of time. */
  quick: boolean;
  /** An empty folder, removed afterwards. */
  folder: string;
}

/** A scenario may write its current step to this file in its folder, to be named if the process hangs or crashes. */
export const STEP_FILE = "step";

/** A way to treat the product badly. It runs in a process of its own and yields each fault that it finds. */
export interface Scenario {
  name: string;
  title: string;
  nodeFlags?: string[];
  run(setting: Setting): AsyncIterable<string>;
}
