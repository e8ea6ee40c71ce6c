import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** A browser lays out every option of a closed list. A longer one than this is filled when the user comes to it. */
const MOST_READY_OPTIONS = 100;

interface ChoiceProps<Value> {
  label: string;
  /** The label is for screen readers alone, as the options speak for themselves. */
  isBare?: boolean;
  options: readonly (readonly [text: string, value: Value])[];
  value: Value;
  onChoose(value: Value): void;
}

/** A labelled drop-down list of values of any type. */
export function Choice<Value>({ label, isBare, options, value, onChoose }: ChoiceProps<Value>): JSX.Element {
  const [isReached, setReached] = useState(false);
  const reach = (): void => setReached(true);
  const listed =
    isReached || options.length <= MOST_READY_OPTIONS ? options : options.filter((option) => option[1] === value);
  return (
    <label class="choice">
      {!isBare && <span>{label}</span>}
      <select
        aria-label={label}
        value={listed.findIndex((option) => option[1] === value)}
        onFocus={reach}
        onPointerEnter={reach}
        onChange={(event) => onChoose(listed[event.currentTarget.selectedIndex][1])}
      >
        {listed.map(([text], position) => (
          <option value={position}>{text}</option>
        ))}
      </select>
    </label>
  );
}
