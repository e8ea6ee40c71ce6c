import { benford } from "./benford.js";
import { concentration } from "./concentration.js";
import { constant } from "./constant.js";
import { heaping } from "./heaping.js";
import { lastDigit } from "./last-digit.js";
import { malformedRows } from "./malformed-rows.js";
import { missing } from "./missing.js";
import { mixedFormats } from "./mixed-formats.js";
import { outlier } from "./outlier.js";
import { personalData } from "./personal-data.js";
import { pileUp } from "./pile-up.js";
import { sentinel } from "./sentinel.js";
import { sorted } from "./sorted.js";
import { spellingVariants } from "./spelling-variants.js";
import { strayValues } from "./stray-values.js";
import { totalsRow } from "./totals-row.js";
import { wrongType } from "./wrong-type.js";

export const VALUE_DETECTORS = [
  malformedRows,
  totalsRow,
  missing,
  sentinel,
  strayValues,
  wrongType,
  constant,
  concentration,
  pileUp,
  outlier,
  spellingVariants,
  mixedFormats,
  heaping,
  lastDigit,
  benford,
  sorted,
  personalData,
] as const;
