import type { Progress } from "../../table/source-options.js";

/** Work that ends sooner than this shows no bar. */
const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 80;
const BAR_WIDTH = 24;
const ERASE_LINE = "\r\x1b[K";

const STAGES: Record<Progress["stage"], string> = {
  read: "reading",
  index: "counting",
  detect: "looking for findings",
  clean: "cleaning",
  done: "",
};

let isDrawn = false;

export function eraseProgressBar(): void {
  if (isDrawn) process.stderr.write(ERASE_LINE);
  isDrawn = false;
}

/** An `onProgress` that draws on stderr, if that is a terminal. */
export function progressBar(): ((progress: Progress) => void) | undefined {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return undefined;
  let due = performance.now() + QUIET_MILLISECONDS;
  return ({ stage, fraction }) => {
    if (stage === "done") return eraseProgressBar();
    if (performance.now() < due) return;
    due = performance.now() + REDRAW_MILLISECONDS;
    const bar = "█".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(`${ERASE_LINE}${bar} ${String(Math.floor(100 * fraction)).padStart(3)}% ${STAGES[stage]}`);
    isDrawn = true;
  };
}
