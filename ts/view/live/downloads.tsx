import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { asTabsightError, type TabsightError } from "../../errors/tabsight-error.js";
import type { Report } from "../../report/report.js";
import { saveFile } from "../parts/save-file.js";
import { toHtml } from "../to-html.js";

export type Format = [label: string, ending: string, write: () => BlobPart | Promise<BlobPart>];

export const reportFormats = (report: Report): Format[] => [
  ["JSON", ".report.json", () => JSON.stringify(report)],
  ["Markdown", ".report.md", async () => (await import("../../report/to-markdown.js")).toMarkdown(report)],
  ["HTML", ".report.html", () => toHtml(report)],
];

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
