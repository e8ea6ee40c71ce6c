import { cadenceChange } from "./cadence-change.js";
import { cycle } from "./cycle.js";
import { gap } from "./gap.js";
import { panel } from "./panel.js";
import { partialPeriod } from "./partial-period.js";
import { shift } from "./shift.js";
import { spike } from "./spike.js";
import { trend } from "./trend.js";

export const TIME_DETECTORS = [gap, cadenceChange, partialPeriod, panel, trend, cycle, shift, spike] as const;
