import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { droppedFiles } from "./dropped-files.js";

/** Whoever takes the user's files. */
export interface Intake {
  /** A file is likely to come soon. */
  expect(): void;
  take(files: File[] | Promise<File[]>): void;
}

interface PickerProps {
  label: string;
  isPrimary?: boolean;
  intake: Intake;
}

/** A button over a real file input, which keeps the keyboard and the system's picker. */
export function Picker({ label, isPrimary, intake }: PickerProps): JSX.Element {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) intake.take([...input.files]);
    // Or picking the same file again, after mending it, would do nothing.
    input.value = "";
  };
  return (
    <label class={isPrimary ? "picker primary" : "picker"}>
      {label}
      <input type="file" multiple onClick={intake.expect} onChange={onChange} />
    </label>
  );
}

function pickFolder(intake: Intake): void {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.onchange = () => intake.take([...(input.files as FileList)]);
  intake.expect();
  input.click();
}

export function Invitation({ intake }: { intake: Intake }): JSX.Element {
  return (
    <div class="invitation">
      <svg viewBox="0 0 48 36" width="64" aria-hidden="true">
        <path class="bar" d="M0 36V26h6v10zm8 0V14h6v22zm8 0V2h6v34zm8 0V18h6v18z" />
        <path class="bar marked" d="M42 36V28h6v8z" />
      </svg>
      <h2>Drop a table here</h2>
      <p class="quiet">CSV, Excel, Parquet, Arrow or JSON. It is read on this device.</p>
      <Picker label="Choose a file" isPrimary intake={intake} />
      <button type="button" class="link" onClick={() => pickFolder(intake)}>
        or a folder
      </button>
    </div>
  );
}

/** The view's outer box. With an intake, a file can be dropped anywhere on it. */
export function DropFrame({ intake, children }: { intake?: Intake; children: ComponentChildren }): JSX.Element {
  const [isOver, setOver] = useState(false);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (!isOver) intake?.expect();
    setOver(true);
  }

  function onDrop(event: DragEvent): void {
    setOver(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    intake?.take(droppedFiles(event.dataTransfer));
  }

  const handlers = intake && { onDragOver, onDrop, onDragLeave: () => setOver(false) };
  return (
    <div class={isOver ? "frame over" : "frame"} {...handlers}>
      {children}
    </div>
  );
}
