import { TASKS, type TaskJob } from "./tasks.js";
import { reportTimings } from "./timing.js";

await reportTimings<TaskJob>((job) => () => TASKS[job.task](job.path, job.checks));
