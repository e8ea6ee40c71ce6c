import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf, showCount } from "../../detect/wording.js";
import { usePrinting } from "./use-printing.js";

/** The first items of a long list, and the button that adds more. It keeps 2,000 columns as light as 20. */
export function usePages<Item>(items: Item[], pageSize: number, noun: string): [Item[], JSX.Element | false] {
  const [pages, setPages] = useState(1);
  const shown = usePrinting() ? items : items.slice(0, pages * pageSize);
  const left = items.length - shown.length;
  const more = left > 0 && (
    <button type="button" class="more" onClick={() => setPages(pages + 1)}>
      Show {left > pageSize && `${showCount(pageSize)} of `}
      {countOf(left, `more ${noun}`)}
    </button>
  );
  return [shown, more];
}
