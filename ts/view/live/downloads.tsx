import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { asTabsightError, type TabsightError } from "../../errors/tabsight-error.js";
import { saveFile } from "../parts/save-file.js";
import type { Result } from "../results/result.js";

export type Format = [label: string, ending: string, write: () => BlobPart | Promise<BlobPart>];

export function resultFormats(result: Result): Format[] {
  const writers = (): Promise<typeof import("./writers.js")> => import("./writers.js");
  const json: Format = ["JSON", ".report.json", () => JSON.stringify(result)];
  const html: Format = ["HTML", ".report.html", async () => (await writers()).toHtml(result)];
  if ("results" in result) return [json, html];
  return [json, ["Markdown", ".report.md", async () => (await writers()).markdownOf(result)], html];
}

interface DownloadsProps {
  sourceName?: string;
  formats: Format[];
}

export function Downloads({ sourceName, formats }: DownloadsProps): JSX.Element {
  const [status, setStatus] = useState<"writing" | TabsightError>();

  async function download([, ending, write]: Format): Promise<void> {
    setStatus("writing");
    try {
      saveFile(sourceName, ending, await write());
      setStatus(undefined);
    } catch (error) {
      setStatus(asTabsightError(error));
    }
  }

  return (
    <>
      <span class="segments" aria-busy={status === "writing"}>
        <span class="quiet">{status === "writing" ? "Writing…" : "Download"}</span>
        {formats.map((format) => (
          <button key={format[0]} type="button" aria-label={`Download ${format[0]}`} onClick={() => download(format)}>
            {format[0]}
          </button>
        ))}
      </span>
      {typeof status === "object" && <span role="alert">{status.message}</span>}
    </>
  );
}
