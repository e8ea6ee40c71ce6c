import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { showCount } from "../../detect/wording.js";

const MOST_CHIPS = 6;

/** Opens a column and its findings. Where there is no such place, chips are plain labels. */
export const SelectColumn = createContext<((name: string) => void) | undefined>(undefined);

export function ColumnChip({ name }: { name: string }): JSX.Element {
  const select = useContext(SelectColumn);
  if (!select) return <bdi class="chip">{name}</bdi>;
  return (
    <button type="button" class="chip" title={name} onClick={() => select(name)}>
      {name.trim() || "(blank)"}
    </button>
  );
}

export function ColumnChips({ names }: { names: string[] }): JSX.Element {
  return (
    <span class="chips">
      {names.slice(0, MOST_CHIPS).map((name) => (
        <ColumnChip name={name} />
      ))}
      {names.length > MOST_CHIPS && <span class="quiet">+{showCount(names.length - MOST_CHIPS)}</span>}
    </span>
  );
}
