import type { ComponentChildren, JSX } from "preact";
import type { TabsightError } from "../../errors/tabsight-error.js";

interface FailureProps {
  title: string;
  error: TabsightError;
  /** The controls that may settle it. */
  children?: ComponentChildren;
}

export function Failure({ title, error, children }: FailureProps): JSX.Element {
  return (
    <div class="failure problem">
      <h2>{title}</h2>
      <p role="alert">
        {error.message.split("`").map((part, position) => (position % 2 ? <code>{part}</code> : part))}
      </p>
      {children}
    </div>
  );
}
