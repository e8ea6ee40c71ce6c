import { withoutUndefined } from "../errors/without-undefined.js";
import type { Role } from "../frame/frame.js";
import type { ProfileOptions } from "../profile/profile-options.js";
import type { Flags, GivenFlags } from "./command.js";
import { DATASET_FLAGS } from "./operands.js";
import { SOURCE_FLAGS, sourceOptions } from "./source-flags.js";

export const PROFILE_FLAGS: Flags = {
  budget: { value: "BUDGET", option: "budget", help: "quick, standard or deep" },
  target: { value: "COLUMN", option: "target", help: "the outcome column" },
  detectors: { value: "ID,…", option: "detectors", help: "run only these" },
  deadline: { value: "SECONDS", option: "deadlineSeconds", help: "skip the passes that have not started by then" },
  redact: { option: "redact", help: "leave every cell value out" },
  role: { value: "COLUMN=ROLE", option: "hints.roles", help: "identifier, time, dimension, measure…" },
  time: { value: "COLUMN", option: "hints.time", help: "the time axis; repeat it for its parts" },
  entity: { value: "COLUMN", option: "hints.entity", help: "what a panel follows over time" },
  exclude: { value: "COLUMN", option: "hints.exclude", help: "give it a card and no findings" },
  ...SOURCE_FLAGS,
  ...DATASET_FLAGS,
};

export const profileOptions = (given: GivenFlags): ProfileOptions => ({
  ...sourceOptions(given),
  budget: given.text("budget"),
  target: given.text("target"),
  detectors: given.list("detectors")?.flatMap((ids) =>
    ids
      .split(",")
      .map((id) => id.trim())
      .filter(Boolean),
  ),
  deadlineSeconds: given.number("deadline"),
  redact: given.has("redact"),
  hints: withoutUndefined({
    roles: given.pairs<Role>("role"),
    time: given.list("time"),
    entity: given.list("entity"),
    exclude: given.list("exclude"),
  }),
});
