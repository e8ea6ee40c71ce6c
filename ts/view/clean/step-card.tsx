import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { CleanAction, CleanStep } from "../../clean/audit/audit.js";
import { actionText, STEP_TITLES } from "../../clean/audit/audit-wording.js";
import type { CleanOptions } from "../../clean/clean-options.js";
import { cellText } from "../parts/cell-text.js";
import { Choice } from "../parts/choice.js";
import { Message } from "../parts/sentence.js";
import { usePages } from "../parts/use-pages.js";

const ACTIONS_PER_PAGE = 6;
const MOST_EXAMPLES = 3;

/** The steps that are off by default, and their ways of being on. The first is what the switch gives. */
const WAYS: Partial<Record<CleanStep, (string | true)[]>> = {
  stringCase: ["lower", "upper"],
  dropDuplicates: [true],
  impute: ["auto", "mean", "median", "mode"],
  outliers: ["flag", "clip"],
};

function Action({ action }: { action: CleanAction }): JSX.Element {
  const examples =
    "examples" in action ? action.examples : "from" in action ? [{ before: action.from, after: action.to }] : [];
  // A cast from "12" to 12 has nothing to show.
  const visible = examples.filter(({ before, after }) => String(before) !== String(after) || action.step !== "cast");
  return (
    <li>
      <span class="chips">{action.column !== null && <bdi class="chip">{action.column}</bdi>}</span>
      <p class={"reason" in action ? "quiet" : undefined}>
        <Message text={actionText(action)} />
      </p>
      <span class="examples">
        {visible.slice(0, MOST_EXAMPLES).map(({ before, after }) => (
          <>
            <del>{cellText(before)}</del>
            <span>→</span>
            <ins>{cellText(after)}</ins>
          </>
        ))}
      </span>
    </li>
  );
}

interface StepCardProps {
  step: CleanStep;
  /** Undefined until the plan is known. */
  actions?: CleanAction[];
  options: CleanOptions;
  /** The user has come here from a finding. */
  isWanted: boolean;
  onChange(change: CleanOptions): void;
}

export function StepCard({ step, actions, options, isWanted, onChange }: StepCardProps): JSX.Element {
  const ways = WAYS[step];
  const value = options[step] ?? !ways;
  const [shown, more] = usePages(value && actions ? actions : [], ACTIONS_PER_PAGE, "column");
  const toggle = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (isWanted) toggle.current?.focus();
  }, [isWanted]);
  const flip = (): void => {
    const flipped = value ? (ways ? undefined : false) : (ways?.[0] ?? true);
    // A threshold that came from mending a finding has no control of its own, so the switch resets it.
    onChange({ [step]: flipped, ...(step === "cast" && { castThreshold: 1 }) });
  };
  return (
    <li class="step framed">
      <div class="heading">
        <label>
          <input ref={toggle} type="checkbox" role="switch" aria-checked={!!value} checked={!!value} onChange={flip} />
          {STEP_TITLES[step]}
        </label>
        {value && actions?.length === 0 && <span class="quiet">Nothing to change</span>}
        {typeof value === "string" && ways && (
          <Choice
            label={`How to ${STEP_TITLES[step].toLowerCase()}`}
            isBare
            options={ways.map((way) => [String(way), way] as const)}
            value={value}
            onChoose={(way) => onChange({ [step]: way })}
          />
        )}
      </div>
      <ul class="changes">
        {shown.map((action) => (
          <Action action={action} />
        ))}
      </ul>
      {more}
    </li>
  );
}
