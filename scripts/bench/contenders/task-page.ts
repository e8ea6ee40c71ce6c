import { TASKS, type TaskJob } from "./tasks.js";
import { offerTimings } from "./timing.js";

offerTimings<TaskJob>((job) => () => TASKS[job.task](job.file, job.checks));
