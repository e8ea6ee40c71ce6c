import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { usePrinting } from "./use-printing.js";

interface LaterProps {
  frames: number;
  /** The class of the empty box that holds the children's place. */
  standIn: string;
  children: ComponentChildren;
}

/** Draws its children some frames from now. A list's pictures come a few to a frame, so that no one task is long. */
export function Later({ frames, standIn, children }: LaterProps): ComponentChildren {
  const [isDue, setDue] = useState(frames === 0);
  useLayoutEffect(() => {
    let request = 0;
    const wait = (left: number): void => {
      if (left < 0) setDue(true);
      else request = requestAnimationFrame(() => wait(left - 1));
    };
    if (!isDue) wait(frames);
    return () => cancelAnimationFrame(request);
  }, []);
  return usePrinting() || isDue ? children : <span class={standIn} aria-busy="true" />;
}
