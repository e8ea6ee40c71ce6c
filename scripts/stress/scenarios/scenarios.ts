import type { Scenario } from "../scenario.js";
import { brokenOutput } from "./broken-output.js";
import { cancel } from "./cancel.js";
import { damagedFiles } from "./damaged-files.js";
import { deadWorker } from "./dead-worker.js";
import { droppedConnection } from "./dropped-connection.js";
import { atOnce, inARow } from "./many-calls.js";
import { memoryCap } from "./memory-cap.js";

export const SCENARIOS: Scenario[] = [
  inARow,
  atOnce,
  cancel,
  deadWorker,
  memoryCap,
  brokenOutput,
  droppedConnection,
  damagedFiles,
];
