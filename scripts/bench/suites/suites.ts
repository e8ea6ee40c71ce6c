import type { Suite } from "../suite.js";
import { cleaning, cleaningSteps } from "./clean.js";
import { datasets } from "./datasets.js";
import { againstDuckdb } from "./duckdb.js";
import { features } from "./features.js";
import { formats } from "./formats.js";
import { hugeTables } from "./huge.js";
import { interfaces } from "./interfaces.js";
import { againstOnceover } from "./onceover.js";
import { inPage } from "./page.js";
import { scaling } from "./scaling.js";
import { awkwardShapes } from "./shapes.js";
import { smallTables } from "./small.js";
import { sortedLookUps } from "./sorted.js";

export const SUITES: Suite[] = [
  againstOnceover,
  againstDuckdb,
  smallTables,
  scaling,
  sortedLookUps,
  formats,
  awkwardShapes,
  features,
  inPage,
  interfaces,
  datasets,
  cleaning,
  cleaningSteps,
  hugeTables,
];
