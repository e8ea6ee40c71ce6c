import type { ComponentChildren, JSX } from "preact";
import { usePrinting } from "./use-printing.js";

export interface Tab {
  name: string;
  /** Called only while the tab is open. */
  content(): ComponentChildren;
  /** It holds controls, and nothing worth printing. */
  isInteractive?: boolean;
}

interface TabsProps {
  tabs: Tab[];
  openName?: string;
  onOpen(name: string): void;
}

export function Tabs({ tabs, openName, onOpen }: TabsProps): JSX.Element {
  const open = tabs.find(({ name }) => name === openName) ?? tabs[0];
  const shown = usePrinting() ? tabs.filter((tab) => tab === open || !tab.isInteractive) : [open];

  function onKeyDown(event: KeyboardEvent): void {
    const position = tabs.indexOf(open);
    const wanted = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const next = (wanted + tabs.length) % tabs.length;
    onOpen(tabs[next].name);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab.name}
            type="button"
            role="tab"
            aria-selected={tab === open}
            tabIndex={tab === open ? 0 : -1}
            onClick={() => onOpen(tab.name)}
          >
            {tab.name}
          </button>
        ))}
      </div>
      {shown.map(({ name, content }) => (
        <div key={name} role="tabpanel" aria-label={name}>
          {content()}
        </div>
      ))}
    </>
  );
}
