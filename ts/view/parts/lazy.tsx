import type { ComponentChildren, JSX } from "preact";
import { useResult } from "./use-result.js";

interface LazyProps<Module> {
  load(): Promise<Module>;
  children(module: Module): ComponentChildren;
}

/** A part of the view whose code is fetched only when it is shown. */
export function Lazy<Module>({ load, children }: LazyProps<Module>): JSX.Element {
  const { value, error } = useResult(load, []);
  if (value) return <>{children(value)}</>;
  return (
    <p class="panel quiet" role="status" aria-busy={!error}>
      {error ? "This part could not be loaded. Check the connection and reload the page." : "Loading…"}
    </p>
  );
}
