import { isText, type Rules, recordOf } from "../errors/option-rules.js";
import { PROFILE_RULES, type ProfileOptions } from "../profile/profile-options.js";

/** `read` and `limits` apply to both tables. A hint may name a column of either. */
export interface CompareOptions extends Omit<ProfileOptions, "target" | "detectors"> {
  /** Columns that you know were renamed: from the name in the first table to the name in the second. */
  renamed?: Record<string, string>;
}

const { target: _target, detectors: _detectors, ...SHARED_RULES } = PROFILE_RULES;

export const COMPARE_RULES: Rules<CompareOptions> = { ...SHARED_RULES, renamed: recordOf(isText) };
