import { useLayoutEffect, useState } from "preact/hooks";

/** For a component that first appears because of the printing, and so has missed the event. */
let isPagePrinting = false;

/** Paper has no tabs and no buttons, so what they hide is laid out while the page prints. */
export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(isPagePrinting);
  useLayoutEffect(() => {
    const mounted = new AbortController();
    const follow = ({ type }: Event): void => {
      isPagePrinting = type === "beforeprint";
      setPrinting(isPagePrinting);
    };
    for (const type of ["beforeprint", "afterprint"]) addEventListener(type, follow, { signal: mounted.signal });
    return () => mounted.abort();
  }, []);
  return isPrinting;
}
