import type { JSX } from "preact";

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
  return (
    <label class="choice">
      {!isBare && <span>{label}</span>}
      <select
        aria-label={label}
        value={options.findIndex((option) => option[1] === value)}
        onChange={(event) => onChoose(options[event.currentTarget.selectedIndex][1])}
      >
        {options.map(([text], position) => (
          <option value={position}>{text}</option>
        ))}
      </select>
    </label>
  );
}
