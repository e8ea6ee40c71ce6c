import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { usePrinting } from "./use-printing.js";

interface LaterProps {
  frames: number;
  /** What holds the children's place. It should be `aria-busy`. */
  standIn: JSX.Element;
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
  return usePrinting() || isDue ? children : standIn;
}
