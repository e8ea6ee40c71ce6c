import { useEffect, useState } from "preact/hooks";

/** Paper has no tabs and no buttons, so what they hide is laid out while the page prints. */
export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const mounted = new AbortController();
    addEventListener("beforeprint", () => setPrinting(true), mounted);
    addEventListener("afterprint", () => setPrinting(false), mounted);
    return () => mounted.abort();
  }, []);
  return isPrinting;
}
