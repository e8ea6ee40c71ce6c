import type { JSX } from "preact";
import { type Figure, Figures } from "./figures.js";
import { Sentence } from "./sentence.js";

interface BannerProps {
  headline: string;
  remarks?: string[];
  figures?: Figure[];
}

/** The top of a view: its one sentence, and a few large numbers. */
export function Banner({ headline, remarks = [], figures }: BannerProps): JSX.Element {
  return (
    <div class="summary">
      <div>
        <h2>
          <Sentence text={headline} />
        </h2>
        {remarks.map((remark) => (
          <p key={remark} class="quiet">
            {remark}
          </p>
        ))}
      </div>
      {figures && <Figures kind="tiles" figures={figures} />}
    </div>
  );
}
