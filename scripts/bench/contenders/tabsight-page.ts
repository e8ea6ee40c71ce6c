import { profile } from "../../../ts/index.js";
import type { ProfileJob } from "./tabsight.js";
import { offerTimings } from "./timing.js";

offerTimings<ProfileJob>((job) => () => profile(job.file, job.options));
