import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

type OnFiles = (files: File[]) => void;

/** A button over a real file input, which keeps the keyboard and the system's picker. */
export function Picker({ label, kind, onFiles }: { label: string; kind: string; onFiles: OnFiles }): JSX.Element {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) onFiles([...input.files]);
    // Or picking the same file again, after mending it, would do nothing.
    input.value = "";
  };
  return (
    <label class={`picker ${kind}`}>
      {label}
      <input type="file" onChange={onChange} />
    </label>
  );
}

export function Invitation({ onFiles }: { onFiles: OnFiles }): JSX.Element {
  return (
    <div class="invitation">
      <svg viewBox="0 0 48 36" width="64" aria-hidden="true">
        <path class="bar" d="M0 36V26h6v10zm8 0V14h6v22zm8 0V2h6v34zm8 0V18h6v18z" />
        <path class="bar marked" d="M42 36V28h6v8z" />
      </svg>
      <h2>Drop a table here</h2>
      <p class="quiet">CSV, Excel, Parquet, Arrow or JSON. It is read on this device.</p>
      <Picker label="Choose a file" kind="primary" onFiles={onFiles} />
    </div>
  );
}

/** The view's outer box. With `onFiles`, a file can be dropped anywhere on it. */
export function DropFrame({ onFiles, children }: { onFiles?: OnFiles; children: ComponentChildren }): JSX.Element {
  const [isOver, setOver] = useState(false);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  }

  function onDrop(event: DragEvent): void {
    setOver(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles?.([...event.dataTransfer.files]);
  }

  const handlers = onFiles && { onDragOver, onDrop, onDragLeave: () => setOver(false) };
  return (
    <div class={isOver ? "frame over" : "frame"} {...handlers}>
      {children}
    </div>
  );
}
