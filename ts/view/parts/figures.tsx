import type { JSX } from "preact";

export type Figure = [term: string, value: string | undefined];

/** Named values. One that is undefined does not apply, and is left out. */
export function Figures({ figures, kind }: { figures: Figure[]; kind: "tiles" | "statistics" }): JSX.Element {
  return (
    <dl class={kind}>
      {figures
        .filter(([, value]) => value !== undefined)
        .map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
