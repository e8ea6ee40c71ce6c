export interface Request<Job> {
  job: Job;
  calls: number;
}

export interface Timings {
  /** Of each call, in order. */
  seconds: number[];
  growthBytes?: number;
}

type Work = () => unknown;

/** Does what is not timed, and returns what is. */
type Prepare<Job> = (job: Job) => Work | Promise<Work>;

async function secondsOf(work: Work, calls: number): Promise<number[]> {
  const seconds: number[] = [];
  while (seconds.length < calls) {
    const start = performance.now();
    await work();
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds;
}

/** In Node: answers the request on the command line. Workers are threads, so the peak includes them. */
export async function reportTimings<Job>(prepare: Prepare<Job>): Promise<void> {
  const { job, calls }: Request<Job> = JSON.parse(process.argv[2]);
  const work = await prepare(job);
  const before = process.memoryUsage.rss();
  const first = await secondsOf(work, 1);
  const growthBytes = process.resourceUsage().maxRSS * 1024 - before;
  const timings: Timings = { seconds: [...first, ...(await secondsOf(work, calls - 1))], growthBytes };
  console.log(JSON.stringify(timings));
}

/** In a page: waits for a request about the file that is picked there. */
export function offerTimings<Job>(prepare: Prepare<Job & { file: File }>): void {
  const timeCalls = async ({ job, calls }: Request<Job>): Promise<Timings> => {
    const file = document.querySelector("input")?.files?.[0] as File;
    return { seconds: await secondsOf(await prepare({ ...job, file }), calls) };
  };
  Object.assign(globalThis, { timeCalls });
}
