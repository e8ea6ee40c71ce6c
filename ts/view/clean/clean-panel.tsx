import type { JSX } from "preact";
import { type Audit, CLEAN_STEPS, type CleanStep } from "../../clean/audit/audit.js";
import { auditHeadline } from "../../clean/audit/audit-wording.js";
import { clean, planClean } from "../../clean/clean.js";
import type { CleanOptions } from "../../clean/clean-options.js";
import type { Table } from "../../table/table.js";
import { Downloads, type Format } from "../live/downloads.js";
import type { Session } from "../live/session.js";
import { Message } from "../parts/sentence.js";
import { useResult } from "../parts/use-result.js";
import { StepCard } from "./step-card.js";

interface CleanPanelProps {
  session: Session;
  options: CleanOptions;
  wantedStep?: CleanStep;
  onChange(options: CleanOptions): void;
}

/** The plan of a cleaning, a switch for each step, and the cleaned table to download. */
export function CleanPanel({ session, options, wantedStep, onChange }: CleanPanelProps): JSX.Element {
  const { limits, workers } = session.options;
  const planned = async (signal: AbortSignal): Promise<Audit> =>
    planClean(await session.table(), { ...options, limits, workers, signal });
  const { value: audit, error, isPending } = useResult(planned, [options]);
  const cleaned = (write: (table: Table) => Promise<Blob>) => async (): Promise<Blob> => {
    const { table } = await clean(await session.table(), { ...options, limits, workers, signal: session.signal });
    return write(table).finally(() => table.close());
  };
  const formats: Format[] = [
    ["CSV", ".clean.csv", cleaned((table) => table.toCsv())],
    ["Excel", ".clean.xlsx", cleaned((table) => table.toXlsx())],
    ["Parquet", ".clean.parquet", cleaned((table) => table.toParquet())],
    ["Audit", ".audit.json", async () => JSON.stringify(await planned(session.signal))],
  ];
  return (
    <div class="findings" aria-busy={isPending}>
      <div class="heading">
        <h3 aria-live="polite">{isPending ? "Planning…" : audit ? auditHeadline(audit) : "These steps cannot run."}</h3>
        <Downloads sourceName={session.name} formats={formats} />
      </div>
      {[error, ...(audit?.warnings ?? [])].map(
        (caution) =>
          caution && (
            <p class="caution" role={caution === error ? "alert" : undefined}>
              <Message text={caution.message} />
            </p>
          ),
      )}
      <ol class="findings">
        {CLEAN_STEPS.map((step) => (
          <StepCard
            key={step}
            step={step}
            actions={audit?.actions.filter((action) => action.step === step)}
            options={options}
            isWanted={step === wantedStep}
            onChange={(change) => onChange({ ...options, ...change })}
          />
        ))}
      </ol>
    </div>
  );
}
